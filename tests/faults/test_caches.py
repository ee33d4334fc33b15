"""Neither cache serves what is stale or damaged, and neither grows without bound."""

import math
import os
import shutil
import subprocess
import sys
import threading
from subprocess import PIPE

import llvmlite.binding
import numba
import numpy as np
import pytest

from ogrefield import sources
from ogrefield.level import load_any_level, parse_level
from ogrefield.paths import CHECKOUT, PACKAGE
from ogrefield.sources import Source
from ogrefield.training import cache
from ogrefield.training.kinds import kind_of
from ogrefield_ai.compiled import entries
from ogrefield_ai.compiled.entries import Compiler
from ogrefield_ai.compiled.store import SEAL_BYTES, Store

PAIR = "ogres: {a: , b: }\ngroups: {lead: {combine: greater, members: [%s]}}\nlearning: {episodes: 2}"


def answer():
    return 42


def compiles(folder):
    """Whether a new process would have to."""
    entries.machine.cache_clear()
    compiler, announced = Compiler(folder, []), []
    compiler.announce = lambda: announced.append(True)
    assert compiler.entry(answer)() == 42
    entries.machine.cache_clear()
    return bool(announced)


def test_a_store_never_serves_a_spoilt_or_misplaced_file(tmp_path):
    store = Store(tmp_path, 9, 999)
    store.write("one", b"content")
    (path,) = tmp_path.iterdir()
    whole = path.read_bytes()
    for place in range(len(whole)):
        for spoilt in (whole[:place], whole[:place] + bytes([whole[place] ^ 1]) + whole[place + 1 :]):
            path.write_bytes(spoilt)
            assert store.read("one") is None
    store.write("two", b"other")
    path.write_bytes(next(each for each in tmp_path.iterdir() if each != path).read_bytes())
    assert store.read("one") is None
    store.write("one", b"content")
    assert store.read("one") == b"content"


@pytest.mark.parametrize(("files", "size"), [(3, 9999), (99, 3 * (SEAL_BYTES + 100))])
def test_a_store_drops_what_is_unused_for_longest_and_nothing_of_anyone_elses(tmp_path, files, size):
    store = Store(tmp_path, files, size)
    (tmp_path / "mine.safetensors").touch()
    for key in "abcdef":
        for path in tmp_path.iterdir():
            os.utime(path, (path.stat().st_mtime - 10,) * 2)
        store.read("a")
        store.write(key, bytes(100))
    store.write("too large", bytes(size))
    assert [key for key in (*"abcdef", "too large") if store.read(key)] == ["a", "e", "f"]
    assert len(list(tmp_path.iterdir())) == 4


def test_damaged_machine_code_is_compiled_again(tmp_path):
    assert [compiles(tmp_path), compiles(tmp_path)] == [True, False]
    (path,) = tmp_path.glob("*.cached")
    path.write_bytes(path.read_bytes().replace(b"\x2a", b"\x2b"))
    assert [compiles(tmp_path), compiles(tmp_path)] == [True, False]
    assert compiles(path / "no folder")


def test_a_compiler_waits_for_another_at_the_same_work_but_not_for_ever(tmp_path):
    store = Store(tmp_path, 9, 999)
    program = f"""
from pathlib import Path, PosixPath, WindowsPath
from ogrefield_ai.compiled.store import Store
with (store := {store!r}).turn_to_make("key", 0):
    print(flush=True)
    store.write("key", input().encode())
"""

    def holder():
        process = subprocess.Popen([sys.executable, "-c", program], stdin=PIPE, stdout=PIPE)
        process.stdout.readline()
        return process

    with holder() as stuck:
        with store.turn_to_make("key", 0.1):
            assert store.read("key") is None
        stuck.kill()
        with store.turn_to_make("key", math.inf):
            assert store.read("key") is None
    with holder() as working:
        threading.Timer(0.3, os.write, [working.stdin.fileno(), b"made\n"]).start()
        with store.turn_to_make("key", math.inf):
            assert store.read("key") == b"made"


def test_machine_code_is_not_shared_between_toolchains_or_processors(tmp_path, monkeypatch):
    compiles(tmp_path)
    for change in (
        (np, "__version__", "2.99.0"),
        (llvmlite, "__version__", "0.99.0"),
        (numba, "__version__", "0.99.0"),
        (numba.config, "BOUNDSCHECK", not numba.config.BOUNDSCHECK),
        (llvmlite.binding, "get_host_cpu_name", lambda: "another"),
    ):
        with monkeypatch.context() as patch:
            patch.setattr(*change)
            assert compiles(tmp_path), change
    assert not compiles(tmp_path)


def test_a_brain_is_recalled_only_for_its_own_level_seed_code_and_machine(tmp_path, monkeypatch):
    monkeypatch.setenv("OGREFIELD_CACHE", str(tmp_path))
    forage, crossing = parse_level(PAIR % "a, b"), load_any_level("crossing-2", ["learning.episodes=2"])
    for level in (forage, crossing):
        kind = kind_of(level)
        cache.remember(brain := kind.trainer(level, 0).train())
        assert kind.pack_brain(cache.recall(level, 0)) == kind.pack_brain(brain)
        assert cache.recall(level, 1) is None
        for change in (("CODE_VERSION", "newer"), ("machine", str), ("_libraries", dict)):
            with monkeypatch.context() as patch:
                patch.setattr(cache, *change)
                assert cache.recall(level, 0) is None
    assert cache.recall(parse_level(PAIR % "b, a"), 0) is None
    assert cache.recall(parse_level(PAIR % "a, b", overrides=["field.noise=0.21"]), 0) is None


def test_the_codes_version_follows_every_part_that_trains(tmp_path):
    for package in ("ai", "game"):
        shutil.copytree(CHECKOUT / package, tmp_path / package, ignore=lambda *_: ["__pycache__"])
    edited = [
        "ai/ogrefield_ai/learning/sarsa.py",
        "game/ogrefield/level/sections/model.py",
        "game/ogrefield/world/build.py",
        "game/ogrefield/agents/build.py",
    ]
    edited += [
        "game/ogrefield/classics/brain.py",
        "game/ogrefield/training/trainer.py",
        "game/ogrefield/sweeps/trial.py",
    ]
    program = f"""
import importlib, ogrefield.training.version as version
for name in {edited} + ["game/ogrefield/training/report/run.py"]:
    before = version.CODE_VERSION
    with open(name, "a") as file:
        file.write("# edited")
    print(importlib.reload(version).CODE_VERSION != before)
"""
    changed = subprocess.check_output(
        [sys.executable, "-c", program],
        cwd=tmp_path,
        text=True,
        env=os.environ | {"PYTHONPATH": os.pathsep.join(["game", "ai"])},
    )
    assert changed.split() == ["True"] * len(edited) + ["False"]


def test_a_listed_folder_that_holds_no_source_is_an_error(monkeypatch):
    for source in (Source(PACKAGE / "renamed"), Source(PACKAGE / "world", only_showing=("renamed",))):
        monkeypatch.setattr(sources, "SOURCES", (source,))
        with pytest.raises(FileNotFoundError, match="renamed"):
            sources.source_files()


def test_line_endings_make_no_other_version(tmp_path):
    (tmp_path / "unix.py").write_bytes(b"a\nb\n")
    (tmp_path / "windows.py").write_bytes(b"a\r\nb\r\n")
    assert entries.version_of([tmp_path / "unix.py"]) == entries.version_of([tmp_path / "windows.py"])
