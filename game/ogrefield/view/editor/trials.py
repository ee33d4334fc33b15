"""Each finished draft is trained and tested in the background. The last two results are kept to compare."""

from dataclasses import dataclass
from functools import partial

from ogrefield.level import Level
from ogrefield.level.checking.cautions import Caution, cautions
from ogrefield.level.editing.draft import Draft
from ogrefield.training.brain import Brain
from ogrefield.training.evaluation import Evaluation, evaluate
from ogrefield.training.match import Match
from ogrefield.training.verdicts import judge_groups
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.match_loader import MatchLoader


@dataclass(frozen=True, eq=False)
class Result:
    pickups: float
    figures: dict[str, str]  # for each relation, then each team and each entry of `ogres`
    holds: dict[str, bool]  # for the relations that can be judged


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
        self._draft, self.cautions = draft, []
        self._cautioning.drop()
        if draft.faults:
            return
        self._cautioning.start(partial(cautions, draft.sketch))
        if _unlabelled(draft.sketch) != _unlabelled(self.loader.training.level):
            self.before, self.after, self._tested = self.after or self.before, None, False
            self._testing.drop()
            self.loader.train(draft.sketch)


def _unlabelled(level: Level) -> dict[str, object]:
    return level.model_dump(exclude={"title": True, "about": True})


def _test(level: Level, brain: Brain | None, seed: int) -> Result:
    tested = evaluate(level, brain, seed=seed)
    holds = {verdict.group: verdict.holds for verdict in judge_groups(tested) if verdict.holds is not None}
    figures = {name: figure for name in level.groups if (figure := _relation_figure(tested, name))}
    others = [name for name in [*level.groups, *level.ogres] if name not in figures]
    figures |= {name: f"{tested.score(name).mean():,.1f}" for name in others}
    return Result(float(tested.pickups.mean()), figures, holds)


def _relation_figure(tested: Evaluation, name: str) -> str | None:
    group = tested.level.groups[name]
    if group.combine in ("balance", "range"):
        return f"gap {tested.gaps[:, list(tested.level.groups).index(name)].mean():.1f}"
    if group.combine in ("greater", "less", "formula"):
        return " : ".join(f"{tested.score(member).mean():,.1f}" for member in group.members)
    return None
