"""What a finished sweep leaves in its folder, and what it tells the terminal."""

from collections import Counter
from typing import Any

from ogrefield.cli.output import Rows, show_heading, show_table
from ogrefield.cli.progress import say
from ogrefield.level.checking.outline import counted
from ogrefield.sweeps.batch import processors_of
from ogrefield.sweeps.journal import Journal
from ogrefield.sweeps.report import REPORT, write_sweep_report
from ogrefield.sweeps.results import StudyResult, gather
from ogrefield.sweeps.tables import write_tables
from ogrefield.training.verdicts import with_margin

MOST_ROWS = 40
MOST_MISHAPS = 3


class SweepResults:
    def __init__(self, journal: Journal, ran: int) -> None:
        self.folder, self.plan, self.outcomes, self.ran = journal.folder, journal.plan, journal.outcomes, ran
        self.is_other_version = journal.is_other_version
        self.studies = gather(self.plan, self.outcomes)
        self.counts = Counter(outcome.status for outcome in self.outcomes.values())

    def write(self) -> None:
        write_tables(self.folder, self.studies, replace=not self.is_other_version)
        write_sweep_report(self.folder, self.plan, self.studies, self.outcomes)
        if len(processors := processors_of(self.outcomes.values())) > 1:
            say(f"These runs were made on processors that may round differently: {', '.join(processors)}.")
        for status in ("diverged", "failed"):
            mishaps = [outcome for outcome in self.outcomes.values() if outcome.status == status]
            if mishaps:
                say(f"{counted(len(mishaps), 'run')} {status}. results.csv and the report say which.")
            for outcome in mishaps[:MOST_MISHAPS]:
                say(f"  {outcome.key}: {outcome.error}")

    def as_json(self) -> dict[str, Any]:
        return {
            "folder": str(self.folder),
            "report": str(self.folder / REPORT),
            "runs": len(self.plan.trials),
            "ran": self.ran,
            "diverged": self.counts["diverged"],
            "failed": self.counts["failed"],
            "cpu_seconds": sum(outcome.seconds for outcome in self.outcomes.values()),
            "studies": {
                result.study.name: [
                    {"cell": cell.cell.labels, "metrics": dict(result.statistics(cell))}
                    for cell in result.cells
                ]
                for result in self.studies
            },
        }

    def show(self) -> None:
        first = self.studies[0]
        title = first.study.options.title or self.plan.title
        show_heading(title, "Means over the seeds, with 95% confidence intervals.")
        show_table(_rows(first), labels=len(first.study.choices))
        rest = " The rest is in the report." if len(self.studies) > 1 or len(first.cells) > MOST_ROWS else ""
        say(f"Finished {self.plan.tally(self.plan.trials.values())}.{rest} See {self.folder / REPORT}")


def _rows(result: StudyResult) -> Rows:
    rows = [[*result.study.choices, *result.main_metrics]]
    for cell in result.cells[:MOST_ROWS]:
        means = (
            with_margin(cell.metrics[name], 2) if name in cell.metrics else "" for name in result.main_metrics
        )
        rows.append([*cell.cell.labels.values(), *means])
    return rows
