"""The default learner's outlook. docs/learner.md gives the reasons for each part."""

from ogrefield.agents.default import pay, senses

__all__ = ["pay", "senses"]  # which hold its bodies for the operations in `outlook`
