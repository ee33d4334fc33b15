"""Users' own shells, notebooks and spreadsheets."""

import csv
import io
import os
import platform
import subprocess
import sys
from pathlib import Path
from typing import get_type_hints

import matplotlib.style
import pytest

import ogrefield as api
from ogrefield.cli.app import app
from ogrefield.paths import with_home
from ogrefield.training.report import write_report

LEVEL = """
ogres: {a: {}, b: {}}
groups: {Größe: {combine: balance, members: [a, b]}}
learning: {episodes: 20}
"""
SWEEP = "levels: [~/a.yaml]\nseeds: 2\ntests: 1\ntest_episodes: 2\nvary: {title: [Größe]}"
NOTEBOOK = {"MPLBACKEND": "module://matplotlib_inline.backend_inline"}


@pytest.fixture
def home(tmp_path, monkeypatch):
    home = tmp_path / "my home"
    home.mkdir()
    (home / "a.yaml").write_text(LEVEL, "utf-8")
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    return home


def as_excel_reads(path):
    content = path.read_bytes()
    text = content.decode("utf-8-sig" if content.startswith(b"\xef\xbb\xbf") else "cp1252")
    return list(csv.DictReader(io.StringIO(text)))


def test_training_from_a_notebook_into_the_home_folder_and_resuming(ogrefield, home, tmp_path):
    ogrefield("train", "~/a.yaml", "--out=~/r1", env=os.environ | NOTEBOOK)
    assert (home / "r1" / "report.html").exists()
    assert list(tmp_path.iterdir()) == [home]
    assert any("Größe" in heading for heading in as_excel_reads(home / "r1" / "metrics.csv")[0])

    (home / "r1" / "metrics.csv").unlink()
    said = ogrefield("train", "~/r1", "--resume").stderr
    assert "Training" not in said
    assert "finished already, at episode 20" in said
    assert "--resume --episodes 40" in said
    assert (home / "r1" / "metrics.csv").exists()


def test_a_sweep_tells_its_runs_from_the_scripts_and_records_the_processor(ogrefield, home):
    (home / "s.yaml").write_text(SWEEP, "utf-8")
    said = ogrefield("sweep", "~/s.yaml", "--out=~/s", "--workers=1", env=os.environ | NOTEBOOK).stderr
    assert said.count("2 runs, and 4 of scripts") == 2
    rows = as_excel_reads(home / "s" / "results.csv")
    assert [(row["title"], row["processor"].split()[0]) for row in rows] == [
        ("Größe", platform.machine())
    ] * 2
    assert rows[0]["processor"] in (home / "s" / "report.html").read_text("utf-8")


def test_every_path_of_every_command_may_start_at_home(home):
    kinds, seen = {"LEVEL", "RUN", "FILE", "DIR", "PNG", "GIF"}, 0
    for command in app.registered_commands:
        hints = get_type_hints(command.callback, include_extras=True)
        del hints["return"]
        for name, hint in hints.items():
            (option,) = hint.__metadata__
            if kinds & set((option.metavar or "").split("|")) or option.metavar == "NAME" == name.upper():
                assert Path(option.parser("~/x")) == home / "x", (command.callback, name)
                seen += 1
    assert seen >= 16


def test_python_callers_paths_may_start_at_home(home):
    assert list(api.load_level("~/a.yaml").groups) == ["Größe"]
    assert [with_home(name) for name in ("./~/a", "~old.yaml", "a/~")] == ["./~/a", "~old.yaml", "a/~"]


def test_the_users_plot_style_is_neither_used_nor_lost(home, tmp_path):
    brain = api.train(api.load_level("~/a.yaml"))
    write_report(home, brain)
    with matplotlib.style.context(["dark_background", {"font.size": 30, "figure.dpi": 20}]):
        write_report(tmp_path, brain)
        assert matplotlib.rcParams["text.color"] == "white"
    assert (tmp_path / "curves.png").read_bytes() == (home / "curves.png").read_bytes()


def test_the_users_own_plots_keep_their_backend():
    program = "import ogrefield.training.report, matplotlib; print(matplotlib.get_backend())"
    said = subprocess.check_output([sys.executable, "-c", program], env=os.environ | {"MPLBACKEND": "svg"})
    assert said.strip() == b"svg"
