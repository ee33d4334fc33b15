"""A sweep's folder: a line is added to its journal for each run that ends, so a kill loses none of them."""

import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, ValidationError

from game.errors import InputError
from game.files import write_atomically
from game.minds.simulation import COMPILER
from game.training.runs import LOCK, writing_to
from game.training.sweep.batch import Outcome
from game.training.sweep.plan import Plan
from game.training.sweep.trial import Trial

JOURNAL = "journal.jsonl"
KEPT_RUNS = "runs"


class _Heading(BaseModel):
    plan: str
    code: str


class Journal:
    def __init__(self, folder: Path, plan: Plan) -> None:
        self.folder, self.plan = folder, plan
        self.outcomes: dict[str, Outcome] = {}
        heading = _Heading(plan=plan.fingerprint, code=COMPILER.version)
        if (folder / JOURNAL).exists():
            self._read(heading)
        elif any(path.name != LOCK for path in folder.iterdir()):
            raise InputError(f"{folder} holds other files. Give --out an empty or new folder.")
        else:
            write_atomically(folder / JOURNAL, heading.model_dump_json())

    def _read(self, expected: _Heading) -> None:
        first, *lines = (self.folder / JOURNAL).read_bytes().split(b"\n")
        remedy = "Give another --out, or delete that folder to start afresh."
        try:
            heading = _Heading.model_validate_json(first)
        except ValidationError:
            raise InputError(f"{self.folder / JOURNAL} is not a sweep's journal. {remedy}") from None
        if heading.plan != expected.plan:
            raise InputError(f"{self.folder} holds a sweep of other levels, settings or seeds. {remedy}")
        if heading.code != expected.code:
            raise InputError(f"{self.folder} was swept by another version of Ogrefield or numba. {remedy}")
        for line in lines:
            with suppress(ValidationError):  # cut short by a kill; that run is done again
                outcome = Outcome.model_validate_json(line)
                self.outcomes[outcome.key] = outcome

    def still_to_run(self, keep_runs: bool) -> list[Trial]:
        """A failure may have been bad luck, so it gets another try. Divergence would only repeat."""

        def is_settled(trial: Trial) -> bool:
            outcome = self.outcomes.get(trial.key)
            if outcome is None or outcome.status == "failed":
                return False
            return outcome.kept or not (keep_runs and trial.level.learns)

        return [trial for trial in self.plan.trials.values() if not is_settled(trial)]

    def record(self, outcomes: Sequence[Outcome]) -> None:
        for outcome in outcomes:
            run = self.folder / KEPT_RUNS / outcome.key
            for name, content in outcome.files.items():
                run.mkdir(parents=True, exist_ok=True)
                write_atomically(run / name, content)
            self.outcomes[outcome.key] = outcome.model_copy(update={"files": {}})
        with (self.folder / JOURNAL).open("ab") as file:
            # The line break comes first, to part the line from whatever a kill left unfinished.
            file.write("".join(f"\n{outcome.model_dump_json()}" for outcome in outcomes).encode())
            file.flush()
            os.fsync(file.fileno())


@contextmanager
def open_journal(folder: Path, plan: Plan) -> Iterator[Journal]:
    """Refuses a folder that is in use, or that holds anything but this sweep."""
    with writing_to(folder):
        yield Journal(folder, plan)
