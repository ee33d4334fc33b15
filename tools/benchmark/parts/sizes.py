"""`train` with each learner, at each size and shape."""

from ogrefield.level import Learning
from tools.benchmark.bench import Bench, answer, as_options, steps_per_second, times
from tools.benchmark.levels import ACTIONS, LEARNERS, SHAPES, Shape
from tools.tables import Rows, print_table

STEPS = 1_000_000
DEEP_EPISODE_STEPS = 20_000  # at most, since a crowd's whole episodes would take `deep` minutes


def _shortening(learner: str, shape: Shape) -> list[str]:
    episodes = shape.episodes_for(STEPS)
    if learner != "deep":
        return [f"--set=learning.episodes={episodes}"]
    # Its speed depends on how many episodes are planned, so it stops early in a plan of the usual number.
    actions = min(DEEP_EPISODE_STEPS // shape.ogres, ACTIONS)
    plan = [f"episode.actions={actions}", f"learning.steps={Learning().steps * actions // ACTIONS}"]
    return [f"--episodes={episodes}", *as_options(plan)]


def _cell(bench: Bench, learner: str, shape: Shape, yardstick: float | None) -> str:
    if learner == "default":
        usage = bench.trained(shape)[1]
    else:
        options = [*as_options(LEARNERS[learner]), *_shortening(learner, shape)]
        usage = bench.run("train", bench.level(shape), "--json", *options)
    return f"{times(steps_per_second(answer(usage)), yardstick)}, {usage.megabytes:,.0f} MB"


def _rows(bench: Bench) -> Rows:
    yield ["`train`, times JaxMARL", *(f"`{learner}`" for learner in LEARNERS)]
    yardstick = bench.peer("jaxmarl")
    for shape in SHAPES:
        yield [shape.name, *(_cell(bench, learner, shape, yardstick) for learner in LEARNERS)]


def sizes(bench: Bench) -> None:
    print_table(_rows(bench))
