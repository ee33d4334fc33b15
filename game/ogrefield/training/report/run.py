"""A run's report: its learning curves, its hierarchy, and a look into its ogres' minds."""

import math
from collections.abc import Iterable, Iterator
from pathlib import Path
from xml.etree.ElementTree import Element

from matplotlib.figure import Figure

from ogrefield.agents.budget import episode_work
from ogrefield.agents.learned import Learned, untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.files import write_unless_in_use
from ogrefield.level import Level
from ogrefield.level.checking.outline import summary
from ogrefield.training.activity import Activity, observe_activity
from ogrefield.training.brain import Brain
from ogrefield.training.evaluation import BASELINES, evaluate, relations, scripted
from ogrefield.training.report.activity import activity_section
from ogrefield.training.report.decisions import Decision, Observer
from ogrefield.training.report.diagram import diagram
from ogrefield.training.report.page import folded, note, page, picture, table, tag
from ogrefield.training.report.plots import add_legend, as_png, draw_baselines, panels, plot_style
from ogrefield.training.report.traces import trace
from ogrefield.training.report.values import value_plots
from ogrefield.world.build import Purpose

BASELINE_STEPS = 20_000  # for each script, though never less than an episode
LONGEST_BASELINE = 500_000  # steps in an episode
MOST_GAPS = 6
MOST_TRACED = 3  # ogres
FINAL_DECISIONS = 1_000
EARLY_DECISIONS = 200
EARLY_STAGES = (0.01, 0.1)  # shares of the training, which is played again up to there
REPLAYED_STEPS = 400_000  # at most
STAGES_ON_A_MAP, REPLAYED_STEPS_ON_A_MAP = (0.001, 0.005, 0.03), 2_000_000
EARLY_EPISODES = 5  # that are watched at each of those


def write_report(folder: Path, brain: Brain) -> None:
    level = brain.level
    with plot_style():
        curves = as_png(_curves(brain))
        minds = list(activity_section(_activities(brain)) if level.uses_map_rules else _minds(brain))
    write_unless_in_use(folder / "curves.png", curves)
    settings = level.learning.model_dump(mode="json", exclude_none=True)
    whole = page(
        level.title,
        tag("p", f"{summary(level)}. Trained for {brain.episodes:,} episodes, with seed {brain.seed}."),
        tag("h2", "Learning curves"),
        note("Each point is a greedy test. A gap is the highest member's score minus the lowest's."),
        picture(curves, "Pickups and gaps along the training"),
        tag("h2", "Hierarchy"),
        diagram(level),
        *minds,
        tag("h2", "Settings"),
        folded("learning", table(["key", "value"], ([key, str(each)] for key, each in settings.items()))),
    )
    write_unless_in_use(folder / "report.html", whole)


def _curves(brain: Brain) -> Figure:
    level, curve = brain.level, brain.curve
    related = [(column, name) for name, column in relations(level).items()]
    shown = related[-MOST_GAPS:]
    episodes = math.ceil(BASELINE_STEPS / episode_work(level))
    affordable = BASELINES if episode_work(level) <= LONGEST_BASELINE else ()
    scripts = {name: evaluate(scripted(level, name), None, episodes, brain.seed) for name in affordable}

    figure, grid = panels(1, 1 + bool(shown), 4.6)
    legend = {"pickups": grid[0, 0].plot(curve.episodes, curve.pickups, ".-", color="black")[0]}
    for column, name in shown:
        legend[f"gap of {name}"] = grid[0, 1].plot(curve.episodes, curve.gaps[:, column], ".-")[0]
    legend |= draw_baselines(grid[0, 0], {name: each.pickups.mean() for name, each in scripts.items()})
    if len(shown) == 1:
        draw_baselines(grid[0, 1], {name: each.gaps[:, shown[0][0]].mean() for name, each in scripts.items()})
    gaps = (
        "gap at its end"
        if shown == related
        else f"gap at its end, in {len(shown)} of {len(related):,} groups"
    )
    for axes, title in zip(grid[0], ("pickups in an episode", gaps), strict=False):
        axes.set(title=title, xlabel="episodes of training", ylim=(0, None))
    add_legend(figure, legend)
    return figure


def _minds(brain: Brain) -> Iterator[Element]:
    level, ogres = brain.level, _traced_ogres(brain.level)
    if not ogres:
        return
    who = next(iter(ogres))
    observer = Observer(level, untrained_values(level, brain.seed, brain.network), brain.seed)
    before = trace(observer, ogres)
    stages = dict(_early_stages(brain, observer, who))
    observer.simulation.use(brain.values_for(level))
    stages[brain.episodes] = observer.follow(who, FINAL_DECISIONS)

    yield tag("h2", "Value function")
    yield note(
        f"What {ogres[who]} expects of its actions: means over the states that it meets in greedy play."
    )
    yield picture(as_png(value_plots(stages)), "Values against the distance to the nearest pickup")
    yield tag("h2", "States and actions")
    yield note("The opening of one greedy episode. The middle columns are the state, as the ogre senses it.")
    yield trace(observer, ogres)
    yield folded("The same episode before any training", before)


def _activities(brain: Brain) -> dict[int, Activity]:
    level = brain.level
    start = untrained_values(level, brain.seed, brain.network)
    simulation = make_simulation(level, start, brain.seed, Purpose.EVALUATION)
    stages = {0: observe_activity(simulation, EARLY_EPISODES)}
    for episodes, values in _early_values(brain, STAGES_ON_A_MAP, REPLAYED_STEPS_ON_A_MAP):
        simulation.use(values)
        stages[episodes] = observe_activity(simulation, EARLY_EPISODES)
    simulation.use(brain.values_for(level))
    return stages | {brain.episodes: observe_activity(simulation)}


def _early_stages(brain: Brain, observer: Observer, who: int) -> Iterator[tuple[int, list[Decision]]]:
    for episodes, values in _early_values(brain, EARLY_STAGES, REPLAYED_STEPS):
        observer.simulation.use(values)
        yield episodes, observer.follow(who, EARLY_DECISIONS)


def _early_values(brain: Brain, shares: Iterable[float], most_steps: int) -> Iterator[tuple[int, Learned]]:
    """A run keeps only its last values, but its seed gives the earlier ones again."""
    level = brain.level
    lesson = make_simulation(
        level, untrained_values(level, brain.seed, brain.network), brain.seed, Purpose.TRAINING
    )
    for episodes in sorted({math.floor(share * brain.episodes) for share in shares} - {0}):
        if episodes * episode_work(level) <= most_steps:
            lesson.play(episodes - lesson.episodes_done)
            yield lesson.episodes_done, lesson.values


def _traced_ogres(level: Level) -> dict[int, str]:
    """The first of each entry of learners, by number, with its name."""
    learners = [name for name, ogre in level.ogres.items() if ogre.control == "learn"][:MOST_TRACED]
    return {
        level.ogre_ranges[name].start: f"{name} 1" if level.ogres[name].count > 1 else name
        for name in learners
    }
