import html
import re

import pytest
from PIL import Image

from ogrefield.level import load_level, parse_level
from ogrefield.training.evaluation import evaluate
from ogrefield.training.report import write_report
from ogrefield.training.report.decisions import Observer
from ogrefield.training.report.diagram import MOST_BOXES, diagram
from ogrefield.training.report.plots import plot_style
from ogrefield.training.report.values import value_plots
from ogrefield.training.trainer import Trainer

TABLE = "learning.preset=thesis-table"
ODD_NAMES = """
title: <script>
ogres: {"<b>": {}, "$x^$": {count: 2}, "鬼": {control: nearest}}
groups: {"_$y_$": {combine: balance, members: {"<b>": 2.5, "$x^$": 1}}}
"""
CROWD = "ogres: {red: {count: 500}, blue: {count: 500}}\nepisode: {actions: 5}\ngroups:\n" + "".join(
    f"  g{number}: {{combine: balance, members: [{f'g{number - 1}' if number % 30 else 'red'}]}}\n"
    for number in range(90)
)


def report_of(level, folder, episodes):
    write_report(folder, Trainer(level).train(episodes))
    assert Image.open(folder / "curves.png").width > 400
    return (folder / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("preset", ["default", "thesis-table", "thesis-network"])
def test_every_preset_gets_every_part_with_names_as_text(tmp_path, preset):
    page = report_of(parse_level(ODD_NAMES, overrides=[f"learning.preset={preset}"]), tmp_path, 500)
    assert len(re.findall('src="data:image/png', page)) == 2
    assert all(html.escape(name) in page for name in ("<script>", "<b>", "$x^$ 1", "_$y_$", "× 2.5"))
    assert not re.search("<script|<b>|https?:", page)
    assert "towards nearest pickup" in page


@pytest.mark.parametrize(
    ("text", "episodes"),
    [
        ("ogres: {solo: }", 0),
        ("ogres: {solo: }\nepisode: {actions: 1}", 3),
        ("ogres: {slow: {speed: 0.05}, fast: {speed: 10}}\nepisode: {seconds: 0.01}", 3),
        ("ogres: {red: {count: 2}, blue: {count: 2}}\ncrossbows: {stun: 30}\npickups: {count: 1}", 3),
        (CROWD + "learning: {preset: thesis-table}", 1),
    ],
    ids=["untrained", "one action", "one tick", "stunned", "crowd"],
)
def test_unusual_runs_get_a_report_of_modest_size(tmp_path, text, episodes):
    page = report_of(parse_level(text), tmp_path, episodes)
    assert "States and actions" in page
    assert len(page) < 200_000


def test_an_observer_sees_the_episode_that_eval_scores():
    level = load_level("2v1", [TABLE, "learning.episodes=200"])
    brain = Trainer(level).train()
    decisions = Observer(level, brain.values_for(level), 0).follow(2, 150)
    end = next(place for place in range(1, 150) if decisions[place].tick == 0)
    assert sum(each.collects for each in decisions[:end]) == evaluate(level, brain, 1).score("loner")[0] > 0
    assert decisions[0].standing == "level"


def test_the_value_plot_rises_towards_a_pickup():
    level = load_level("solo", [TABLE, "learning.others=none"])
    decisions = Observer(level, Trainer(level).train().values_for(level), 0).follow(0, 300)
    with plot_style():
        _, actions = value_plots({1000: decisions}).axes
    towards, away = (dict(line.get_xydata()) for line in actions.lines)
    assert towards[3] > 0.8 > towards[9] > towards[18] > 0
    assert all(towards[metres] > away[metres] for metres in (3, 6, 9, 12))


def test_a_diagram_opens_a_shared_group_once_and_stays_small():
    shared = parse_level("""
        ogres: {a: , b: }
        groups:
          pair: {combine: sum, members: [a, b]}
          left: {combine: sum, members: [pair]}
          top: {combine: greater, ratio: 2, members: [left, pair]}
    """)
    words = list(diagram(shared).itertext())
    assert (words.count("pair"), words.count("a"), words[:2]) == (2, 1, ["top", "greater × 2"])
    boxes = list(diagram(parse_level(CROWD)).iter("div"))
    assert len(boxes) < MOST_BOXES + 5
    assert boxes[-1].text.endswith("more")
