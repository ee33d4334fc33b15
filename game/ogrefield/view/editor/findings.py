"""What the Why page shows, worked out in the background from the latest test, and only while it is wanted."""

from functools import partial
from typing import NamedTuple

from ogrefield.level import Level
from ogrefield.training.activity import Activity, activity_of
from ogrefield.training.causes import Cause, failing_episode, likely_causes
from ogrefield.training.fairness import Fairness, fairness
from ogrefield.training.match import Match
from ogrefield.training.targets import Target, is_over_time, target_of
from ogrefield.view.background_tasks import BackgroundTask
from ogrefield.view.editor.trials import Result, Trials

MOST_PLOTS, MOST_CONTESTS = 8, 4


class Explanation(NamedTuple):
    result: Result
    activity: Activity
    causes: dict[str, Cause]  # for the relations that don't hold
    episodes: dict[str, int]  # for those that were ever missed, or stalled: one in which they were
    targets: dict[str, Target]  # for those over time


class Findings:
    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self.explanation: Explanation | None = None
        self.fairness: dict[str, Fairness | None] | None = None  # for each contest
        self._explaining = BackgroundTask[Explanation]()
        self._weighing = BackgroundTask[dict[str, Fairness | None]]()
        self._level: Level | None = None
        self._result: Result | None = None

    def follow(self) -> None:
        """Call in each frame that shows any of it."""
        trials, level = self._trials, self._trials.loader.training.level
        if level is not self._level:
            self.close()
            self._level, self._result, self.explanation, self.fairness = level, None, None, None
        result = trials.latest
        if result and result is not self._result and result.tested.level is level:
            if self._result is None:
                self._weighing.start(partial(_weigh, level, trials.loader.seed))
            self._result = result
            self._explaining.start(partial(_explain, result, trials.loader.seed))
        self.explanation = self._explaining.poll() or self.explanation
        if (weighed := self._weighing.poll()) is not None:
            self.fairness = weighed

    def close(self) -> None:
        self._explaining.drop()
        self._weighing.drop()


def _explain(result: Result, seed: int) -> Explanation:
    tested, level = result.tested, result.tested.level
    failing = [verdict.group for verdict in result.verdicts if verdict.holds is False]
    missed = [name for name in level.groups if (met := tested.met(name)) is not None and not met.all()]
    episodes = {name: failing_episode(tested, name) for name in [*failing, *missed]}
    targets = {
        name: target_of(
            Match(level, result.brain, seed, episodes[name] if name in failing else _usual(result, name)),
            name,
        )
        for name in [name for name in level.groups if is_over_time(level, name)][:MOST_PLOTS]
    }
    causes = likely_causes(tested, failing, result.trained)
    return Explanation(result, activity_of(level, result.brain, seed=seed), causes, episodes, targets)


def _usual(result: Result, name: str) -> int:
    """The middle episode, by the relation's value."""
    values = result.tested.outcome(name)["utility"]
    return int(values.argsort()[len(values) // 2])


def _weigh(level: Level, seed: int) -> dict[str, Fairness | None]:
    contests = [name for name, group in level.groups.items() if group.combine == "contest"]
    return {name: fairness(level, name, seed) for name in contests[:MOST_CONTESTS]}
