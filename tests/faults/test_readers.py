"""Brains, replays, sweeps, journals and a server's messages: a clear refusal or a sound result."""

import gzip
import json
import os
import tracemalloc
from contextlib import contextmanager, suppress

import numpy as np
import pytest
import safetensors.numpy
from hypothesis import given, settings
from hypothesis import strategies as st

from ogrefield import tensors as stored
from ogrefield.classics import storage
from ogrefield.errors import InputError
from ogrefield.level import limits, load_any_level, load_level
from ogrefield.paths import CHECKOUT
from ogrefield.server import messages
from ogrefield.sweeps.batch import Outcome
from ogrefield.sweeps.journal import JOURNAL, open_journal
from ogrefield.sweeps.plan import plan_sweep
from ogrefield.tensors import pack_tensors, read_tensors
from ogrefield.training.kinds import kind_of
from ogrefield.training.match import Match
from ogrefield.training.replay import Replay, save_replay
from ogrefield.training.runs import BRAIN, open_any_run, run_files
from ogrefield.world.snapshot import Doing
from tests.faults.forker import LEVELS

ODD_NUMBERS = (-1, 0, 4, 1000, 2**31 - 1, 2**63 - 1, -(2**63), 1e11, 1e30, np.nan, np.inf)
ODD_VALUES = (None, True, -1, 10**30, 0.5, float("nan"), "", "ogres: {a: }", [], {}, {"kind": "tavern"})
DTYPES = (bool, np.int8, np.int32, np.int64, np.uint64, np.float16, np.float32, np.float64, np.complex64)
SWEEP = """
title: t
levels: [1v1, crossing-2]
seeds: 2
set: {learning.episodes: 5}
studies:
  one: {lines: level, vary: &axes {learning.epsilon: [0.1, 0.2], pair: {a: {title: x}, b: }}}
  two: {levels: solo, quick: 1, vary: *axes}
"""
WORDS = (*'[]{},:-"&*~\n\0', "*axes", "1e99", "-1", "vary", "set", "level", "seed", "../", "é", " ")


@pytest.fixture(scope="module")
def brains():
    levels = (load_any_level(name, [setting]) for name, _, setting in LEVELS.values())
    return [kind_of(level).trainer(level, 0).train(3) for level in levels]


@pytest.fixture(scope="module")
def scratch(tmp_path_factory):
    return tmp_path_factory.mktemp("readers")


OLD_REPLAY = gzip.decompress((CHECKOUT / "tests/released/0.1.0/crossbows.replay.gz").read_bytes())


@pytest.fixture(scope="module")
def replays(scratch):
    contents = [OLD_REPLAY]
    for name in ("shootout", "valley"):
        match = Match(load_level(name), None)
        match.advance(200)
        save_replay(scratch / "whole.replay", match.level, match.rerun(), 0)
        contents.append((scratch / "whole.replay").read_bytes())
    return contents


def spliced(data, content, pieces=None, within=None):
    start = data.draw(st.integers(0, within or len(content)))
    piece = data.draw(st.binary(max_size=4) if pieces is None else pieces)
    return content[:start] + piece + content[start + data.draw(st.sampled_from([len(piece), 0, 7, 10**9])) :]


def with_odd_tensor(data, tensors):
    name = data.draw(st.sampled_from(sorted(tensors)))
    tensor, how = np.array(tensors[name]), data.draw(st.integers(0, 3))
    with np.errstate(all="ignore"):
        if how == 0:
            shapes = [tensor.ravel()[1:], tensor.ravel()[:0], tensor[None], np.flip(tensor), tensor.T]
            tensor = data.draw(st.sampled_from(shapes))
        elif how == 1:
            tensor = tensor.astype(data.draw(st.sampled_from(DTYPES)))
        elif tensor.size:
            odd = np.array(data.draw(st.sampled_from(ODD_NUMBERS))).astype(tensor.dtype)
            tensor.flat[data.draw(st.integers(0, tensor.size - 1))] = odd
    return tensors | {name: np.array(tensor, order="C")}


def with_odd_part(data, content, kind):
    """With a true checksum, as a faulty writer would give it."""
    about, tensors = read_tensors(content, kind, 2)
    version = 1 + ("arrays" in about)
    if data.draw(st.integers(0, 4)):
        return pack_tensors(kind, version, about, with_odd_tensor(data, tensors))
    about[data.draw(st.sampled_from([*about, "kind", "version"]))] = data.draw(st.sampled_from(ODD_VALUES))
    return pack_tensors(kind, version, about, tensors)


def assert_drawable(level, snapshot):
    assert np.isfinite(snapshot.positions(snapshot.tick + 0.5)).all() and 0 <= snapshot.progress <= 1
    assert snapshot.pickups[snapshot.target].shape == snapshot.origin[snapshot.victim].shape
    assert set(snapshot.doing) <= set(Doing) and len(snapshot.totals) == len(level.groups)
    assert snapshot.origin[snapshot.events["actor"]].size == 2 * np.isfinite(snapshot.events["x"]).sum()


@given(data=st.data())
def test_a_brain_with_any_bytes_changed_is_refused_or_reads_the_same(brains, data):
    brain = data.draw(st.sampled_from(brains))
    kind = kind_of(brain.level)
    whole = kind.pack_brain(brain)
    with suppress(InputError):
        spoilt = spliced(data, whole, within=data.draw(st.sampled_from([1500, None])))
        assert kind.pack_brain(kind.load_brain(spoilt)) == whole


@settings(max_examples=250)
@given(data=st.data())
def test_a_brain_with_an_odd_part_is_refused_or_trains_on(brains, scratch, data):
    whole = data.draw(st.sampled_from(brains))
    kind, name = kind_of(whole.level), "brain" if whole.level.kind == "forage" else storage.KIND
    (scratch / BRAIN).write_bytes(with_odd_part(data, kind.pack_brain(whole), name))
    with suppress(InputError):
        level, brain = open_any_run(scratch)
        assert kind.remark(brain)
        further = kind.trainer(level, brain.seed, brain).train(brain.episodes + 1)
        assert b"nan" not in run_files(further)["metrics.csv"]


@settings(max_examples=250)
@given(data=st.data())
def test_a_spoilt_replay_is_refused_or_safe_to_draw(replays, scratch, data):
    replay = replays[data.draw(st.integers(0, len(replays) - 1))]
    spoilt = with_odd_part(data, replay, "replay") if data.draw(st.integers(0, 4)) else spliced(data, replay)
    (scratch / "odd.replay").write_bytes(spoilt)
    with suppress(InputError):
        opened = Replay(scratch / "odd.replay")
        assert np.abs(opened.heights).max() < 1e4
        for tick in (opened.length, 100, 0):
            opened.seek(tick)
            assert_drawable(opened.level, opened.snapshot())


@given(data=st.data())
def test_a_servers_odd_message_is_refused_or_safe_to_draw(brains, data):
    brain = data.draw(st.sampled_from([brains[0], brains[list(LEVELS).index("map")]]))
    with suppress(ValueError, InputError):
        greeting = spliced(data, messages.write_greeting(brain, 1), st.sampled_from(WORDS))
        assert messages.read_greeting(greeting)[0].speed <= messages.FASTEST
    whole = messages.write_snapshot(Match(brain.level, brain).snapshot())
    odd = safetensors.numpy.save(with_odd_tensor(data, safetensors.numpy.load(whole)))
    try:
        snapshot = messages.read_update(odd, brain.level, 0)
    except ValueError:
        return
    assert_drawable(brain.level, snapshot)


@settings(max_examples=200)
@given(data=st.data())
def test_a_spoilt_sweep_file_is_refused_by_name_or_planned(scratch, data):
    (scratch / "odd.yaml").write_text(spliced(data, SWEEP, st.sampled_from(WORDS)), encoding="utf-8")
    try:
        assert plan_sweep(scratch / "odd.yaml").trials
    except InputError as error:
        assert "odd.yaml" in str(error)


@given(data=st.data())
def test_a_spoilt_journal_is_refused_or_gives_only_true_outcomes(scratch, data):
    (scratch / "small.yaml").write_text("{levels: [solo], seeds: 1}")
    plan, path = plan_sweep(scratch / "small.yaml"), scratch / "swept" / JOURNAL
    true = [Outcome(key=key, status="done", metrics={"pickups": 1234.5678}) for key in plan.trials]
    path.unlink(missing_ok=True)
    with open_journal(path.parent, plan) as journal:
        journal.record([*true, Outcome(key="of another sweep", status="failed")])
    path.write_bytes(spliced(data, path.read_bytes(), st.sampled_from([b"7", b"\n", b"\xff", b'"', b""])))
    with suppress(InputError), open_journal(path.parent, plan) as journal:
        assert all(outcome in true for outcome in journal.outcomes.values())


def test_a_file_with_no_checksum_is_refused():
    header = stored.read_header(storage.BUNDLED, "brain")
    del header["checksum"]
    unchecked = safetensors.numpy.save(
        safetensors.numpy.load_file(storage.BUNDLED), {"ogrefield": json.dumps(header)}
    )
    with pytest.raises(InputError, match="damaged"):
        storage.load_brain(unchecked)


@contextmanager
def refused_in_little_memory(words, megabytes=30):
    tracemalloc.start()
    try:
        with pytest.raises((InputError, ValueError), match=words):
            yield
        assert tracemalloc.get_traced_memory()[1] < megabytes * 1e6
    finally:
        tracemalloc.stop()


def test_what_is_past_a_limit_is_refused_before_it_is_read(brains, tmp_path):
    path = tmp_path / BRAIN
    path.write_bytes((stored.MOST_HEADER_BYTES + 1).to_bytes(8, "little"))
    for size, words in ((10**8, "damaged"), (stored.MOST_BYTES + 1, "4 GB, the limit")):
        os.truncate(path, size)
        for read in (lambda: open_any_run(tmp_path), lambda: Replay(path)):
            with refused_in_little_memory(words):
                read()

    many = {str(number): np.zeros(0) for number in range(stored.MOST_TENSORS)}
    with refused_in_little_memory("damaged"):
        read_tensors(
            safetensors.numpy.save(many, {"ogrefield": '{"kind": "brain", "version": 1}'}), "brain", 1
        )

    about, tensors = read_tensors(kind_of(brains[0].level).pack_brain(brains[0]), "brain", 2)
    about["level"] = (
        about["level"].replace("values: network", "values: deep").replace("width: 32", "width: 7000")
    )
    path.write_bytes(pack_tensors("brain", 2, about, tensors))
    with refused_in_little_memory("damaged"):
        open_any_run(tmp_path)

    greeting = f"[{'[],' * (messages.MOST_GREETING_BYTES // 3)}[]]"
    with refused_in_little_memory("fit"):
        messages.read_greeting(greeting)

    (tmp_path / "big.yaml").write_bytes(bytes(limits.FILE_BYTES))
    (tmp_path / "many.yaml").write_text(f"levels: {['./' * n + 'big.yaml' for n in range(100)]}")
    with refused_in_little_memory("bytes of levels", megabytes=100):
        plan_sweep(tmp_path / "many.yaml")

    (tmp_path / "small.yaml").write_text("levels: [solo]")
    plan, funchecked = plan_sweep(tmp_path / "small.yaml"), tmp_path / "swept"
    with open_journal(funchecked, plan), (funchecked / JOURNAL).open("ab") as file:
        file.write(b"\n")
        file.truncate(10**9)
    with refused_in_little_memory("larger than"), open_journal(funchecked, plan):
        pass


def test_nothing_is_saved_that_would_be_too_large_to_open(brains, monkeypatch):
    monkeypatch.setattr(stored, "MOST_BYTES", 1000)
    with pytest.raises(InputError, match="the limit"):
        run_files(brains[0])
