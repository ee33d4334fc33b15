"""A run's report, and the pages, plots and diagrams that a sweep's report shares with it."""

from ogrefield.training.report import backend  # noqa: F401
from ogrefield.training.report.run import write_report

__all__ = ["write_report"]
