"""Through every command: files that can't be used are refused, and users' text stays text."""

import csv
import json
import re
from html.parser import HTMLParser

import numpy as np
import pytest
import safetensors.numpy
import yaml

from ogrefield.classics import storage
from ogrefield.tensors import pack_tensors, read_tensors
from ogrefield.training.runs import BRAIN, LEVEL
from tests.faults.forker import LEVELS, contents

NAMES = ("<b>", "[red]", "=1+1", "$x^$", "../x", "\u202eback")
TITLE = "../<b>[/red]$x^$\x1b[2J\x07\r\n=1+1"


def spoilt_forms(whole, kind):
    about, tensors = read_tensors(whole, kind, 2)
    return [
        (whole[:-9], "cut short"),
        (whole[:-9] + bytes(each ^ 1 for each in whole[-9:]), "damaged"),
        (safetensors.numpy.save({"weight": np.zeros(3)}), "not an Ogrefield"),
        (pack_tensors("brain" if kind == "replay" else "replay", 1, about, tensors), "is needed here"),
        (pack_tensors(kind, 3, about, tensors), "Upgrade"),
    ]


@pytest.mark.parametrize(("level", "kind"), [("default", "brain"), ("crossing", storage.KIND)])
def test_every_command_refuses_a_run_that_it_cannot_trust(forked, tmp_path, level, kind):
    forked("train", *LEVELS[level], "--out", "run", "--json")
    run = tmp_path / "run"
    whole = contents(run)
    reordered = yaml.safe_load(whole[LEVEL])
    reordered["ogres"] = dict(reversed(reordered["ogres"].items()))
    for name, content, words in (
        *((BRAIN, *form) for form in spoilt_forms(whole[BRAIN], kind)),
        (LEVEL, whole[LEVEL].replace(b"episodes: ", b"episodes: 1"), "has changed"),
        (LEVEL, yaml.dump(reordered, sort_keys=False).encode(), "has changed"),
    ):
        (run / name).write_bytes(content)
        for command in (
            *((command, "run") for command in ("eval", "export", "watch", "play", "edit")),
            ("serve", "run", "--resume", "--port", 0),
            ("train", *LEVELS[level], "--out", "run", "--resume"),
        ):
            said = forked(*command, status=2).stderr
            assert f"run/{name}" in said and words in said
        assert contents(run) == whole | {name: content}
        (run / name).write_bytes(whole[name])
    (run / LEVEL).write_bytes(b"# A note of my own\n" + whole[LEVEL])
    forked("eval", "run", "--episodes", 1)


def test_a_replay_that_cannot_be_trusted_is_refused(forked, tmp_path):
    for content, words in spoilt_forms(pack_tensors("replay", 1, {}, {"progress": np.zeros(9)}), "replay"):
        (tmp_path / "match.replay").write_bytes(content)
        said = forked("watch", "match.replay", status=2).stderr
        assert "match.replay" in said and words in said


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.words = []
        self.feed(path.read_text(encoding="utf-8"))

    def handle_data(self, data):
        self.words.append(data)


def is_harmless(text):
    return all(character.isprintable() or character == "\n" for character in text)


def test_names_and_titles_stay_text_everywhere(forked, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    groups = {f"{name}{name}": {"combine": "range", "members": list(NAMES)} for name in NAMES}
    level = {"title": TITLE, "ogres": dict.fromkeys(NAMES), "groups": groups, "learning": {"episodes": 8}}
    sweep = {"title": TITLE, "about": TITLE, "levels": ["<b>\x1b.yaml"], "seeds": 1, "test_episodes": 2}
    sweep["studies"] = {"@SUM(1)\x07": {"vary": {"=axis": dict.fromkeys([*NAMES, "\r=2"])}}}
    for name, content in (("<b>\x1b.yaml", level), ("$x^$.yaml", sweep)):
        (home / name).write_text(yaml.dump(content))

    told = {}
    for command in (
        ("check", "<b>\x1b.yaml"),
        ("train", "<b>\x1b.yaml", "--tensorboard"),
        ("eval", "runs/b-1"),
        ("serve", "<b>\x1b.yaml", "--port", 0, "--exit-when-done"),
        ("export", "runs/b-1"),
        ("sweep", "$x^$.yaml", "--keep-runs", "--workers", 1),
    ):
        done = forked(*command, folder=home)
        told[command[0]] = done.stdout + done.stderr
        assert is_harmless(told[command[0]])
    for command in ("check", "train", "eval", "sweep"):
        assert all(name in told[command] for name in (*NAMES[:-1], "\\u202eback", "[/red]$x^$\\x1b[2J"))

    assert list(tmp_path.iterdir()) == [home]
    assert all(re.fullmatch(r"[\w.-]+", path.name) for path in (home / "runs").rglob("*"))
    pages, tables = list(home.rglob("report.html")), list(home.rglob("*.csv"))
    assert (len(pages), len(tables)) == (3, 6)
    for page in pages:
        words = Page(page).words
        assert set(NAMES[:-1]) <= set(words) and is_harmless("".join(words))
    for table in tables:
        with table.open(newline="", encoding="utf-8") as file:
            for cell in (cell for row in csv.reader(file) for cell in row):
                assert cell.isprintable() and not re.match(r"[=@]|[-+]\D", cell)

    from onnx import load
    from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

    run = home / "runs" / "b-1"
    tags = EventAccumulator(str(run / "tensorboard")).Reload().Tags()["scalars"]
    assert {"gap/<b><b>", "gap/../x../x"} < set(tags) and is_harmless("".join(tags))
    for description in (
        load(run / "brain.onnx").doc_string,
        (run / "brain.json").read_text(encoding="utf-8"),
    ):
        assert json.loads(description)["level"] == TITLE and is_harmless(description)


def test_a_large_level_fills_a_screen_at_most_and_no_figure_or_label_is_cut(forked, tmp_path):
    ogres = {f"{'long' * 20}{number}": {"count": 3} for number in range(100)}
    groups = {f"g{n}": {"combine": "range", "members": [name]} for n, name in enumerate(ogres)}
    level = {"title": "t" * 999, "ogres": ogres, "groups": groups, "learning": {"episodes": 1}}
    (tmp_path / "wide.yaml").write_text(yaml.dump(level, sort_keys=False))
    done = forked("eval", "wide.yaml", "--episodes", 2)
    assert len(done.stdout + done.stderr) < 9000 and "…" not in done.stdout
    assert re.search(r"^g99 gap +[\d.]+ ± [\d.]+( +[\d.]+){5} *$", done.stdout, re.MULTILINE)
    usual = forked("eval", *LEVELS["default"]).stdout.splitlines()
    assert max(map(len, usual)) <= 80
    assert [len(line.split()) for line in usual if "running gap" in line] == [8]
