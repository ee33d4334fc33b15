"""A sweep's folder: a line is added to its journal for each run that ends, so a kill loses none of them."""

import os
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from ogrefield.errors import InputError
from ogrefield.files import blaming, clear_drafts, write_atomically
from ogrefield.sweeps.batch import Outcome
from ogrefield.sweeps.other_version import finished_part, with_recorded_keys
from ogrefield.sweeps.plan import Plan
from ogrefield.sweeps.trial import Trial
from ogrefield.training.runs import writing_to
from ogrefield.training.version import CODE_VERSION

JOURNAL = "journal.jsonl"
KEPT_RUNS = "runs"
LINE_BYTES = 50_000  # at most: twice an outcome with the longest curve and names
SPARE_LINES = 10  # of that length, besides one for each run
OTHER_VERSION = (
    "was swept by another version of Ogrefield, numba or numpy, whose results can't be mixed with new ones, "
    "so no run is added to it."
)


class _Heading(BaseModel):
    plan: str
    code: str


class Journal:
    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder, self.plan = folder, plan
        self.outcomes: dict[str, Outcome] = {}
        self.is_other_version = False  # then `plan` is only what the folder holds, and nothing is run
        heading = _Heading(plan=plan.fingerprint, code=CODE_VERSION)
        if (folder / JOURNAL).exists():
            self._read(heading)
        else:
            write_atomically(folder / JOURNAL, heading.model_dump_json())

    def _read(self, expected: _Heading) -> None:
        path, remedy = self.folder / JOURNAL, "Give another --out, or delete that folder to start afresh."
        with path.open("rb") as file:
            try:
                heading = _Heading.model_validate_json(file.readline(LINE_BYTES))
            except ValidationError:
                raise InputError(f"{path} is not a sweep's journal. {remedy}") from None
            self.is_other_version = heading.code != expected.code
            if heading.plan != expected.plan and not self.is_other_version:
                raise InputError(f"{self.folder} holds a sweep of other levels, settings or seeds. {remedy}")
            if path.stat().st_size > LINE_BYTES * (len(self.plan.trials) + SPARE_LINES):
                raise InputError(f"{path} is larger than this sweep's journal can be. {remedy}")
            lines = iter(lambda: file.readline(LINE_BYTES), b"")
            outcomes = {outcome.key: outcome for line in lines if (outcome := _outcome_in(line.rstrip()))}
        if self.is_other_version:
            self._keep_to_recorded(outcomes, heading.plan == expected.plan, remedy)
        self.outcomes = {key: outcome for key, outcome in outcomes.items() if key in self.plan.trials}

    def _keep_to_recorded(self, outcomes: dict[str, Outcome], same_keys: bool, remedy: str) -> None:
        plan = self.plan
        found = (
            finished_part(plan, outcomes) if same_keys else with_recorded_keys(plan, outcomes, self.folder)
        )
        if found is None or not found.trials:
            raise InputError(
                f"{self.folder} {OTHER_VERSION} It holds no finished sweep of these levels. {remedy}"
            )
        self.plan = found

    def still_to_run(self, keep_runs: bool) -> list[Trial]:
        """A failure may have been bad luck, so it gets another try. Divergence would only repeat."""

        def is_settled(trial: Trial) -> bool:
            outcome = self.outcomes.get(trial.key)
            if outcome is None or outcome.status == "failed":
                return False
            return outcome.kept or not (keep_runs and trial.level.learns)

        return [] if self.is_other_version else [t for t in self.plan.trials.values() if not is_settled(t)]

    def record(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            if outcome.files:
                self._keep(outcome)
            self.outcomes[outcome.key] = outcome.model_copy(update={"files": {}})
        with blaming(self.folder / JOURNAL), (self.folder / JOURNAL).open("ab") as file:
            # The line break comes first, to part the line from whatever a kill left unfinished.
            file.writelines(b"\n" + _with_check(each.model_dump_json().encode()[1:]) for each in outcomes)
            file.flush()
            os.fsync(file.fileno())

    def _keep(self, outcome: Outcome) -> None:
        run = self.folder / KEPT_RUNS / outcome.key
        run.mkdir(parents=True, exist_ok=True)
        clear_drafts(run)
        for name, content in outcome.files.items():
            write_atomically(run / name, content)


def _with_check(fields: bytes) -> bytes:
    """Opens a JSON object with a checksum of the rest of it."""
    return b'{"check":%d,%s' % (zlib.crc32(fields), fields)


def _outcome_in(line: bytes) -> Outcome | None:
    """None for a line that was cut short or has changed. Its run is then done again."""
    with suppress(ValidationError):
        if line == _with_check(line.partition(b",")[2]):
            return Outcome.model_validate_json(line)
    return None


@contextmanager
def open_journal(folder: Path, plan: Plan) -> Iterator[Journal]:
    """Refuses a folder that is in use, or that holds anything but this sweep."""
    with writing_to(folder, JOURNAL):
        yield Journal(folder, plan)
