"""Fills in the tables and plots of docs/thesis.md from a finished `ogrefield sweep thesis`.

    python -m tools.thesis FOLDER [FOLDER ...]

A study in a later folder replaces the same study in an earlier one, so one can be run again with --only.
"""

import csv
import itertools
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

import numpy as np
from matplotlib.artist import Artist
from matplotlib.figure import Figure

from ogrefield.training.report.plots import COLOURS, add_legend, as_png, draw_band, panels, plot_style

DOCS = Path(__file__).resolve().parents[1] / "docs"
LINE_UPS = ("1v1", "2v2", "3v3", "2v1", "3v1")
# Pickups and gap with tables, from the text of 5.1.1 and 5.2. Balanced 1v1 is given as both 16 and 18.
THESIS = {
    "free": ((21, 2.2), (43, 2), (55, 3.5), (30, 8.5), (37, 18)),
    "balanced": ((17, 0.5), (35, 0.5), (46, 1.7), (17.5, 0.5), (19, 0.5)),
}

Row = dict[str, str]
Line = list[str]


class Rows(list[Row]):
    def where(self, **wanted: str) -> "Rows":
        return Rows(row for row in self if all(row[column] == value for column, value in wanted.items()))

    def choices(self, column: str) -> list[str]:
        return list(dict.fromkeys(row[column] for row in self))

    def figure(self, metric: str, column: str = "mean") -> float:
        (row,) = self.where(metric=metric)
        return float(row[column])


def read(folders: Sequence[Path], name: str) -> dict[str, Rows]:
    studies: dict[str, Rows] = {}
    for folder in folders:
        with (folder / name).open(encoding="utf-8-sig", newline="") as file:
            rows = Rows(csv.DictReader(file))
        studies |= {study: rows.where(study=study) for study in rows.choices("study")}
    return studies


def pickups(cell: Rows) -> str:
    return f"{cell.figure('pickups'):.1f}"


def with_gap(cell: Rows, column: str = "mean") -> str:
    return f"{cell.figure('pickups', column):.1f} / {cell.figure('gap', column):.2f}"


def gap_test(pair: Rows) -> str:
    free, balanced = pair.where(match="free"), pair.where(match="balanced")
    t, p = balanced.figure("gap", "t"), balanced.figure("gap", "p")
    chance = "p < 0.001" if p < 0.001 else f"p = {p:.2g}"
    return f"{free.figure('gap'):.2f} → {balanced.figure('gap'):.2f} (t = {t:.1f}, {chance})"


def pivot(rows: Rows, down: Sequence[str], across: str, text: Callable[[Rows], str]) -> Iterator[Line]:
    yield [*down, *rows.choices(across)]
    for labels in itertools.product(*map(rows.choices, down)):
        line = rows.where(**dict(zip(down, labels, strict=True)))
        yield [*labels, *(text(line.where(**{across: choice})) for choice in rows.choices(across))]


def headline(studies: dict[str, Rows]) -> Iterator[Line]:
    def line(title: str, rows: Rows, column: str = "mean") -> Line:
        return [title, *(with_gap(rows.where(level=level), column) for level in LINE_UPS)]

    traced = studies["update"].where(**{"learning.update": "traces"})
    yield ["", *LINE_UPS]
    for match, published in THESIS.items():
        ours = studies["significance"].where(match=match)
        table = ours.where(values="table")
        shares = (
            table.where(level=level).figure("pickups") / theirs - 1
            for level, (theirs, _) in zip(LINE_UPS, published, strict=True)
        )
        yield [f"**{match.capitalize()}**", *[""] * len(LINE_UPS)]
        yield ["The thesis, table", *(f"{total} / {gap}" for total, gap in published)]
        yield line("`thesis-table`", table)
        yield ["its pickups against the thesis's", *(f"{share:+.0%}" for share in shares)]
        yield line("`thesis-network`, printed update", ours.where(values="network"))
        yield line("`thesis-network`, true traces", traced.where(match=match))
        yield line("`default`", studies["default"].where(match=match))
    yield ["**Scripts**", *[""] * len(LINE_UPS)]
    yield from (line(f"`{script}`", table, script) for script in ("nearest", "random"))


def tables(studies: dict[str, Rows]) -> dict[str, Iterable[Line]]:
    grid = Rows({**row, "values": name[:-1]} for name in ("tables", "networks") for row in studies[name])
    falling = (row for row in grid.where(state="1 any", match="balanced") if row["ε"].endswith(" 1"))
    return {
        "headline": headline(studies),
        "significance": pivot(studies["significance"], ["level"], "values", gap_test),
        "update": pivot(studies["update"], ["level"], "learning.update", gap_test),
        "update-controls": pivot(studies["update-controls"], ["learner", "match"], "level", with_gap),
        "shortfall": pivot(studies["shortfall"], ["change"], "level", pickups),
        "readings": pivot(studies["readings"], ["match", "reading"], "level", with_gap),
        "state-size": pivot(studies["state-size"], ["values", "schedule"], "learning.nearest", pickups),
        "run-length": pivot(studies["run-length"], ["values", "schedule"], "learning.episodes", pickups),
        "states": pivot(grid.where(ε="constant 1", match="free"), ["values", "state"], "level", pickups),
        "falling": pivot(Rows(falling), ["values", "ε"], "level", with_gap),
        "exploration": pivot(studies["exploration"], ["values", "schedule"], "learning.epsilon", pickups),
        "learning-rate": pivot(studies["learning-rate"], ["values"], "learning.alpha", pickups),
    }


def markdown(lines: Iterable[Line]) -> str:
    headings, *rest = lines
    return "".join(f"| {' | '.join(line)} |\n" for line in (headings, ["---"] * len(headings), *rest))


def side_by_side(studies: dict[str, Rows]) -> Figure:
    figure, grid = panels(2, 2, 4.4)
    legend: dict[str, Artist] = {}
    ours = {"thesis-table": studies["significance"].where(values="table"), "default": studies["default"]}
    for column, (match, published) in zip(grid.T, THESIS.items(), strict=True):
        for axes, metric, theirs in zip(column, ("pickups", "gap"), np.array(published).T, strict=True):
            places = np.arange(len(LINE_UPS))
            legend["the thesis, table"] = axes.bar(places - 0.27, theirs, 0.25, color="#8e9299")[0]
            for offset, (name, rows), colour in zip((0, 0.27), ours.items(), COLOURS, strict=False):
                cells = [rows.where(match=match, level=level) for level in LINE_UPS]
                means, margins = (
                    [cell.figure(metric, kind) for cell in cells] for kind in ("mean", "margin")
                )
                legend[name] = axes.bar(places + offset, means, 0.25, yerr=margins, color=colour)[0]
            axes.set(title=f"{metric}, {match}", xticks=places, xticklabels=LINE_UPS)
    grid[0, 1].sharey(grid[0, 0])
    add_legend(figure, legend)
    return figure


def curves(rows: Rows, metrics: Sequence[str], across: str, lines: Sequence[str]) -> Figure:
    figure, grid = panels(len(metrics), len(rows.choices(across)), 9.3 / len(rows.choices(across)) - 0.4)
    legend: dict[str, Artist] = {}
    for column, title in zip(grid.T, rows.choices(across), strict=True):
        for labels, colour in zip(itertools.product(*map(rows.choices, lines)), COLOURS, strict=False):
            line = rows.where(**{across: title}, **dict(zip(lines, labels, strict=True)))
            episodes = np.array(line.choices("episode"), float)
            for axes, metric in zip(column, metrics, strict=True):
                runs = np.array([row[metric] for row in line], float).reshape(-1, len(episodes))
                legend[", ".join(labels)] = draw_band(axes, episodes, runs, colour)
        column[0].set_title(title)
        column[-1].set_xlabel("episodes of training")
    for row, metric in zip(grid, metrics, strict=True):
        row[0].set_ylabel(metric)
    for axes in grid.flat:
        axes.set_ylim(bottom=0)
    add_legend(figure, legend)
    return figure


def plots(summaries: dict[str, Rows], points: dict[str, Rows]) -> dict[str, Figure]:
    both = "pickups", "gap"
    even = Rows(row for row in points["update"] if row["level"] in LINE_UPS[:3])
    sizes = Rows({**row, "size": f"{row['learning.nearest']} in the state"} for row in points["state-size"])
    return {
        "headline": side_by_side(summaries),
        "curves": curves(points["significance"].where(values="table"), both, "level", ["match"]),
        "update": curves(even, both, "level", ["learning.update", "match"]),
        "states": curves(sizes.where(schedule="constant"), ["pickups"], "values", ["size"]),
    }


def main(folders: Sequence[Path]) -> None:
    summaries, page = read(folders, "summary.csv"), DOCS / "thesis.md"
    made = {name: markdown(lines) for name, lines in tables(summaries).items()}
    slot = re.compile(r"(<!-- table: (\S+) -->\n\n)(?:\|.*\n)*")
    text = slot.sub(lambda found: found[1] + made[found[2]], page.read_text(encoding="utf-8"))
    page.write_text(text, encoding="utf-8")
    with plot_style():
        for name, figure in plots(summaries, read(folders, "curves.csv")).items():
            (DOCS / "images" / f"thesis-{name}.png").write_bytes(as_png(figure))


if __name__ == "__main__":
    main([Path(folder) for folder in sys.argv[1:]] or sys.exit(__doc__))
