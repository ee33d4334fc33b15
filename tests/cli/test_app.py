import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

MAIN = Path(__file__).resolve().parents[2] / "main.py"
HEAVY = {"numba", "panda3d", "torch", "scipy", "matplotlib"}


def ogrefield(*arguments, flags=(), **environment):
    command = [sys.executable, *flags, MAIN, *arguments]
    return subprocess.run(command, capture_output=True, text=True, env=os.environ | environment, timeout=60)


@pytest.fixture
def level(tmp_path):
    file = tmp_path / "level.yaml"
    file.write_text("ogres: {鬼: }", encoding="utf-8")
    return file


def test_help_and_check_import_nothing_heavy(level):
    for arguments in (["--help"], ["check", level]):
        result = ogrefield(*arguments, flags=["-X", "importtime"])
        imported = set(re.findall(r"\| +(\w+)", result.stderr))
        assert result.returncode == 0
        assert "typer" in imported
        assert not imported & HEAVY


def test_version():
    assert re.fullmatch(r"ogrefield \d+\.\d+\S*\n", ogrefield("--version").stdout)


def test_bad_input_exits_with_2_and_no_traceback(level):
    result = ogrefield("check", level, "--set", "field.size=1")
    assert (result.returncode, result.stdout) == (2, "")
    assert result.stderr == f"{level}, --set field.size=1: field.size can't be `1`. It must be at least 10.\n"


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_output_survives_a_console_without_unicode(level, encoding):
    result = ogrefield("check", level, PYTHONIOENCODING=encoding)
    assert result.returncode == 0
    assert "`-- * \\u9b3c: 1 red ogre" in result.stdout


@pytest.mark.parametrize("command", ["train", "export"])
def test_a_missing_argument_is_named(command):
    result = ogrefield(command)
    assert (result.returncode, "Missing argument" in result.stderr) == (2, True)
