"""Bringing a brain of format 1 up to date."""

from typing import Any


def migrated(about: dict[str, Any]) -> dict[str, Any]:
    """Format 1 named its senses in two lists."""
    return about | {"inputs": about["senses"]["state"] + about["senses"]["action_features"]}
