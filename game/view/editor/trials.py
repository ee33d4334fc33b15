"""Each finished draft is trained and tested in the background. The last two results are kept to compare."""

from dataclasses import dataclass
from functools import partial

from game.level import Level
from game.level.cautions import Caution, cautions
from game.level.editing.draft import Draft
from game.training.brain import Brain
from game.training.evaluation import Evaluation, evaluate
from game.training.match import Match
from game.training.verdicts import judge_groups
from game.view.app import App
from game.view.coach import Coach


@dataclass(frozen=True)
class Result:
    pickups: float
    figures: dict[str, str]  # for each relation, then each team and each entry of `ogres`
    holds: dict[str, bool]  # for the relations that can be judged


class Trials:
    def __init__(self, app: App, draft: Draft, seed: int) -> None:
        self._app, self._draft = app, draft
        self.coach = Coach(draft.sketch, seed)
        self.before: Result | None = None
        self.after: Result | None = None  # None until the level in training has been tested
        self.cautions: list[Caution] = []
        self._tested: object = None  # the latest training to be sent for testing
        self._look_for_cautions()

    def follow(self, draft: Draft) -> Match | None:
        """Call once a frame. Returns a match when there is a new one to show."""
        if draft is not self._draft:
            self._draft, self.cautions = draft, []
            if not draft.faults:
                self._look_for_cautions()
                if _unlabelled(draft.sketch) != _unlabelled(self.coach.training.level):
                    self.before, self.after = self.after or self.before, None
                    self.coach.train(draft.sketch)
        training = self.coach.training
        if training.stage == "done" and training is not self._tested:
            self._tested = training
            test = partial(_test, training.level, training.brain, self.coach.seed)
            self._app.in_background(test, partial(self._take_result, training))
        return self.coach.poll()

    def _take_result(self, training: object, result: Result) -> None:
        if training is self.coach.training:
            self.after = result

    def _look_for_cautions(self) -> None:
        draft = self._draft

        def take(found: list[Caution]) -> None:
            if draft is self._draft:
                self.cautions = found

        self._app.in_background(partial(cautions, draft.sketch), take)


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
