"""Plots of a value function against the distance to the nearest pickup (thesis, 4.3 and 6.2.2)."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from statistics import fmean

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ogrefield.training.report.decisions import STANDINGS, Decision
from ogrefield.training.report.plots import COLOURS, add_legend, panels
from ogrefield.world.state import STEP

ACROSS = 9.6  # inches, shared by the panels
WIDEST = 4.0
X_LABEL = "metres to the nearest pickup"
STAGE_COLOURS = ("#c6cad1", "#7d838c", "#000000")


def value_plots(stages: Mapping[int, Sequence[Decision]]) -> Figure:
    """The best action's value after each number of episodes; then, for the last, every action's."""
    final = stages[max(stages)]
    standings = [standing for standing in STANDINGS if any(each.standing == standing for each in final)]
    figure, grid = panels(1, 1 + len(standings), min(ACROSS / (1 + len(standings)), WIDEST))
    growth, *by_standing = grid[0]
    legend: dict[str, Artist] = {}
    for (episodes, decisions), colour in zip(stages.items(), STAGE_COLOURS[-len(stages) :], strict=True):
        best = ((each.metres, max(option.value for option in each.mind.options)) for each in decisions)
        legend[f"after {episodes:,} episodes"] = _draw_means(growth, best, colour)
    growth.set(title="the best action, as training went on", xlabel=X_LABEL, ylabel="value")

    actions = list(dict.fromkeys(option.name for each in final for option in each.mind.options))
    for axes, standing in zip(by_standing, standings, strict=True):
        seen = [
            (each.metres, option)
            for each in final
            if each.standing == standing
            for option in each.mind.options
        ]
        for action, colour in zip(actions, COLOURS, strict=False):
            points = ((metres, option.value) for metres, option in seen if option.name == action)
            legend[action] = _draw_means(axes, points, colour)
        when = f", when its side is {standing}" if len(standings) > 1 else ""
        axes.set(title=f"each action{when}", xlabel=X_LABEL)
        axes.sharex(growth)
        axes.sharey(by_standing[0])
    add_legend(figure, legend)
    return figure


def _draw_means(axes: Axes, points: Iterable[tuple[float, float]], colour: str) -> Artist:
    bins: dict[float, list[float]] = defaultdict(list)
    for metres, value in points:
        bins[round(metres / STEP) * STEP].append(value)
    distances = sorted(bins)
    return axes.plot(distances, [fmean(bins[each]) for each in distances], ".-", color=colour)[0]
