import csv
import html
import re

import numpy as np
import pytest
from scipy.stats import ttest_ind

from ogrefield.sweeps import curves
from ogrefield.sweeps.batch import Outcome
from ogrefield.sweeps.report import write_sweep_report
from ogrefield.sweeps.results import gather, welch
from ogrefield.sweeps.tables import write_tables
from ogrefield.training.report.plots import plot_style

NAMES = ["=1+1", "<b>", "$x^$", "_low", "-2", "鬼"]
NAMED = f"""
    title: <script>
    levels: [1v1]
    seeds: 3
    vary:
      pickups: {{{", ".join(f"'{name}': {{field.seed: {seed}}}" for seed, name in enumerate(NAMES))}}}
"""


def made_up(plan):
    """Each run scores its seed, plus ten times its landscape's number."""

    def outcome(trial):
        score = trial.seed + 10.0 * trial.level.field.seed
        curve = {"episode": [0, 50], "pickups": [0, score]} if trial.level.learns else {}
        return Outcome(key=trial.key, status="done", metrics={"pickups": score, "idle": 0}, curve=curve)

    return {key: outcome(trial) for key, trial in plan.trials.items()}


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_welch_agrees_with_scipy_and_declines_what_it_cannot_test():
    first, second = np.array([1.0, 2, 4, 9]), np.array([5.0, 5.5, 7])
    assert welch(first, second) == pytest.approx(tuple(ttest_ind(first, second, equal_var=False)))
    assert welch(first[:1], second) is None
    assert welch(np.ones(3), np.zeros(3)) is None


def test_tables_are_tidy_and_keep_names_as_text(plan_of, tmp_path):
    plan = plan_of(NAMED)
    outcomes, lost = made_up(plan), plan.cells[2].trials[0].key
    outcomes[lost] = Outcome(key=lost, status="failed", error="@boom")
    write_tables(tmp_path, gather(plan, outcomes))

    runs = rows(tmp_path / "results.csv")
    assert [run["pickups (varied)"] for run in runs[::3]] == ["'=1+1", *NAMES[1:]]
    assert (runs[4]["seed"], runs[4]["pickups"]) == ("1", "11")
    assert (runs[6]["status"], runs[6]["error"], runs[6]["pickups"]) == ("failed", "'@boom", "")
    assert len(rows(tmp_path / "curves.csv")) == 2 * (len(runs) - 1)

    control, second, third, *_ = (row for row in rows(tmp_path / "summary.csv") if row["metric"] == "pickups")
    assert (control["t"], second["mean"], second["nearest"]) == ("", "11", "11")
    assert float(second["margin"]) == pytest.approx(4.303 / 3**0.5, abs=1e-3)
    assert float(second["t"]) == pytest.approx(10 / (2 / 3) ** 0.5)
    assert (third["runs"], third["mean"]) == ("2", "21.5")


def test_the_report_stands_alone_and_keeps_names_as_text(plan_of, tmp_path):
    plan = plan_of(NAMED)
    outcomes = made_up(plan)
    for trial in plan.cells[0].trials:
        outcomes[trial.key] = Outcome(key=trial.key, status="diverged", error="Lower <alpha>.")
    write_sweep_report(tmp_path, plan, gather(plan, outcomes), outcomes)
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert all(f">{html.escape(name)}<" in page for name in [*NAMES, "<script>", "Lower <alpha>.", "0 of 3"])
    assert "<script" not in page
    assert {link[:5] for link in re.findall(r'(?:src|href)="([^"]*)"', page)} == {"data:"}
    assert 'class="tree"' in page


def test_curves_have_a_band_for_each_line_and_the_baselines(plan_of):
    plan = plan_of("""
        levels: [1v1, 2v2]
        seeds: 3
        vary: {field.seed: [1, 2], learning.alpha: [0.1, 0.2]}
    """)
    (result,) = gather(plan, made_up(plan))
    with plot_style():
        (figure,) = curves.figures(result, curves.panels_of(result))
    assert [axes.get_title() for axes in figure.axes] == ["1v1\n1", "2v2\n1", "1v1\n2", "2v2\n2"]
    legend = [text.get_text() for text in figure.legends[0].get_texts()]
    assert legend == ["0.1", "0.2", "script: random", "script: nearest"]
    last = figure.axes[-1]
    assert list(last.lines[0].get_ydata()) == [0, 21]
    tops = [band.get_paths()[0].vertices[:, 1].max() for band in last.collections]
    assert tops == pytest.approx([21 + 1 / 3**0.5] * 2)
