"""Each finished draft is trained and tested in the background. The last two results are kept to compare.

A long training is also tested along the way, with fewer episodes.
"""

import time
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from ogrefield.level import Level
from ogrefield.level.checking.cautions import Caution, cautions
from ogrefield.level.editing import changes
from ogrefield.level.editing.draft import Draft
from ogrefield.level.editing.keys import set_key, with_key
from ogrefield.training.brain import Brain
from ogrefield.training.evaluation import Evaluation, counted_singly, evaluate, usual_episodes
from ogrefield.training.match import Match
from ogrefield.training.verdicts import Verdict, judge_groups, percent
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.match_loader import MatchLoader

FIRST_LOOK, LATER_LOOKS = 3.0, 10.0  # seconds of training before a test along the way
EPISODES_IN_A_LOOK = 50
NOT_LEARNED = ("briefing", "goal", "orders", "command")  # a brain serves whatever these say


@dataclass(frozen=True, eq=False)
class Result:
    pickups: float
    figures: dict[str, str]  # for each relation, then each team and each entry of `ogres`
    holds: dict[str, bool]  # for the relations that can be judged
    gaps: dict[str, float]  # for the relations that ask for level scores
    tested: Evaluation  # this and the rest keep the names that they were tested under
    verdicts: list[Verdict]
    brain: Brain | None
    trained: float  # the share of its training that the brain has had

    def renamed(self, old: str, new: str) -> "Result":
        figures, holds, gaps = (with_key(each, old, new) for each in (self.figures, self.holds, self.gaps))
        return replace(self, figures=figures, holds=holds, gaps=gaps)


class Trials:
    def __init__(self, draft: Draft, seed: int) -> None:
        self._draft = draft
        self.loader = MatchLoader(draft.sketch, seed)
        self.before: Result | None = None
        self.after: Result | None = None  # None until the level in training has been tested
        self.so_far: Result | None = None  # of that level, part of the way through
        self._look_due = time.monotonic() + FIRST_LOOK
        self.cautions: list[Caution] = []
        self._tested = False  # the level in training has been sent for testing
        self._testing, self._cautioning = BackgroundTask[Result](), BackgroundTask[list[Caution]]()
        self._cautioning.start(partial(cautions, draft.sketch))

    @property
    def latest(self) -> Result | None:
        return self.after or self.so_far

    def brain_for(self, level: Level) -> Brain | None:
        """The one in training, if it is for that level and fit to play against."""
        training = self.loader.training
        is_fit = training.stage == "done" or level.learning.start == "bundled"
        return training.brain if is_fit and _unlabelled(level) == _unlabelled(training.level) else None

    def follow(self, draft: Draft) -> Match | None:
        """Call once a frame. Returns a match when there is a new one to show."""
        if draft is not self._draft:
            self._take(draft)
        training = self.loader.training
        if training.stage == "done" and not self._tested:
            self._tested = True
            self._testing.start(partial(_test, training.level, training.brain, self.loader.seed, 1.0))
        elif training.stage == "training" and time.monotonic() > self._look_due and not self._testing.busy:
            self._look_due, trained = time.monotonic() + LATER_LOOKS, min(training.progress, 0.99)
            self._testing.start(partial(_test, training.level, training.brain, self.loader.seed, trained))
        if result := self._testing.poll():
            self.after, self.so_far = (result, None) if result.trained == 1 else (None, result)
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
            self.before, self.after, self.so_far = (
                result and result.renamed(*renaming) for result in (self.before, self.after, self.so_far)
            )
        if draft.faults:
            return
        self._cautioning.start(partial(cautions, draft.sketch))
        level, training = draft.sketch, self.loader.training
        if _unlabelled(level) == _unlabelled(training.level):
            return
        self._testing.drop()
        self._tested, self._look_due = False, time.monotonic() + FIRST_LOOK
        if not _plays_alike(training.level, level):
            self.before, self.after, self.so_far = self.latest or self.before, None, None
            self.loader.train(level)
        elif training.stage == "done":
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
    """Whether they differ only in labels, colours, a name and what is NOT_LEARNED."""
    first, second = _unlabelled(before), _unlabelled(after)
    for data in (first, second):
        for path in (("field", "palette"), *((key,) for key in NOT_LEARNED)):
            set_key(data, path, None)
    if renaming := _renaming(before, after):
        changes.rename(first, *renaming)
    for ogre in (*first["ogres"].values(), *second["ogres"].values()):
        del ogre["colour"]
    return repr(first) == repr(second)  # order counts


def _test(level: Level, brain: Brain | None, seed: int, trained: float) -> Result:
    episodes = usual_episodes(level)
    tested = evaluate(level, brain, episodes if trained == 1 else min(episodes, EPISODES_IN_A_LOOK), seed)
    verdicts = judge_groups(tested)
    holds = {verdict.group: verdict.holds for verdict in verdicts if verdict.holds is not None}
    figures = {name: figure for name in level.groups if (figure := _relation_figure(tested, name))}
    others = [name for name in [*level.groups, *level.ogres] if name not in figures]
    figures |= {name: f"{tested.score(name).mean():,.1f}" for name in others}
    figures |= {
        name: f"{level.count_of(name):,} × {tested.each(name):,.1f}" for name in counted_singly(level)
    }
    all_gaps = zip(level.groups, tested.gaps.mean(axis=0).tolist(), strict=True)
    gaps = {name: gap for name, gap in all_gaps if name in holds and level.groups[name].combining.symmetric}
    return Result(float(tested.pickups.mean()), figures, holds, gaps, tested, verdicts, brain, trained)


def _relation_figure(tested: Evaluation, name: str) -> str | None:
    group = tested.level.groups[name]
    if (met := tested.met(name)) is not None:
        return f"met {percent(met.mean())}"
    if name in tested.wins:
        return " : ".join(f"{share:.0%}" for share in tested.wins[name].values())
    return f"at {tested.outcome(name)['utility'].mean():,.1f}" if group.combining.is_relation else None
