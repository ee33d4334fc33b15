"""Each finished draft is trained and tested in the background. The last two results are kept to compare."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ogrefield.level import Level
from ogrefield.level.checking.cautions import Caution, cautions
from ogrefield.level.editing import changes
from ogrefield.level.editing.draft import Draft
from ogrefield.training.brain import Brain
from ogrefield.training.evaluation import Evaluation, evaluate
from ogrefield.training.match import Match
from ogrefield.training.verdicts import judge_groups, percent
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.match_loader import MatchLoader


@dataclass(frozen=True, eq=False)
class Result:
    pickups: float
    figures: dict[str, str]  # for each relation, then each team and each entry of `ogres`
    holds: dict[str, bool]  # for the relations that can be judged

    def renamed(self, old: str, new: str) -> "Result":
        figures, holds = changes.with_key(self.figures, old, new), changes.with_key(self.holds, old, new)
        return replace(self, figures=figures, holds=holds)


class Trials:
    def __init__(self, draft: Draft, seed: int) -> None:
        self._draft = draft
        self.loader = MatchLoader(draft.sketch, seed)
        self.before: Result | None = None
        self.after: Result | None = None  # None until the level in training has been tested
        self.cautions: list[Caution] = []
        self._tested = False  # the level in training has been sent for testing
        self._testing, self._cautioning = BackgroundTask[Result](), BackgroundTask[list[Caution]]()
        self._cautioning.start(partial(cautions, draft.sketch))

    def follow(self, draft: Draft) -> Match | None:
        """Call once a frame. Returns a match when there is a new one to show."""
        if draft is not self._draft:
            self._take(draft)
        training = self.loader.training
        if training.stage == "done" and not self._tested:
            self._tested = True
            self._testing.start(partial(_test, training.level, training.brain, self.loader.seed))
        self.after = self._testing.poll() or self.after
        self.cautions = self._cautioning.poll() or self.cautions
        return self.loader.poll()

    def close(self) -> None:
        self.loader.close()
        self._testing.drop()
        self._cautioning.drop()

    def _take(self, draft: Draft) -> None:
        renaming = _renaming(self._draft.sketch, draft.sketch)
        self._draft, self.cautions = draft, []
        self._cautioning.drop()
        if renaming:
            self.before, self.after = (
                result and result.renamed(*renaming) for result in (self.before, self.after)
            )
        if draft.faults:
            return
        self._cautioning.start(partial(cautions, draft.sketch))
        level, training = draft.sketch, self.loader.training
        if _unlabelled(level) == _unlabelled(training.level):
            return
        self._testing.drop()
        if not _plays_alike(training.level, level):
            self.before, self.after, self._tested = self.after or self.before, None, False
            self.loader.train(level)
        elif training.stage == "done":
            self._tested = self.after is not None
            self.loader.train(level, brain=replace(training.brain, level=level))
        else:
            self.loader.train(level)


def _unlabelled(level: Level) -> dict[str, Any]:
    return level.model_dump(exclude={"title": True, "about": True}, by_alias=True)


def _renaming(before: Level, after: Level) -> tuple[str, str] | None:
    """The old and the new name, if just one has changed in its place."""
    if (len(before.ogres), len(before.groups)) != (len(after.ogres), len(after.groups)):
        return None
    pairs = zip([*before.ogres, *before.groups], [*after.ogres, *after.groups], strict=True)
    changed = [(old, new) for old, new in pairs if old != new]
    return changed[0] if len(changed) == 1 else None


def _plays_alike(before: Level, after: Level) -> bool:
    """Whether they differ only in labels, colours and a name."""
    first, second = _unlabelled(before), _unlabelled(after)
    if renaming := _renaming(before, after):
        changes.rename(first, *renaming)
    for ogre in (*first["ogres"].values(), *second["ogres"].values()):
        del ogre["colour"]
    return repr(first) == repr(second)  # order counts


def _test(level: Level, brain: Brain | None, seed: int) -> Result:
    tested = evaluate(level, brain, seed=seed)
    holds = {verdict.group: verdict.holds for verdict in judge_groups(tested) if verdict.holds is not None}
    figures = {name: figure for name in level.groups if (figure := _relation_figure(tested, name))}
    others = [name for name in [*level.groups, *level.ogres] if name not in figures]
    figures |= {name: f"{tested.score(name).mean():,.1f}" for name in others}
    return Result(float(tested.pickups.mean()), figures, holds)


def _relation_figure(tested: Evaluation, name: str) -> str | None:
    group = tested.level.groups[name]
    if (met := tested.met(name)) is not None:
        return f"met {percent(met.mean())}"
    if name in tested.wins:
        return " : ".join(f"{share:.0%}" for share in tested.wins[name].values())
    return f"at {tested.outcome(name)['utility'].mean():,.1f}" if group.combining.is_relation else None
