import os
import threading
from concurrent.futures import Future
from contextlib import closing

import pytest

from ogrefield.cli.sweep_results import SweepResults
from ogrefield.errors import InputError
from ogrefield.level import load_level
from ogrefield.sweeps import batch as batches
from ogrefield.sweeps.batch import Outcome, TrialBatch, make_batches, run_batch
from ogrefield.sweeps.dispatch import dispatch
from ogrefield.sweeps.journal import JOURNAL, open_journal
from ogrefield.sweeps.local import LocalPool
from ogrefield.sweeps.trial import Trial, run_trial
from ogrefield.training.evaluation import evaluate
from ogrefield.training.trainer import Trainer
from ogrefield.training.version import CODE_VERSION

SMALL = "{levels: [1v1], seeds: 4, set: {learning.preset: thesis-table, learning.episodes: 20}}"


class Fatal:
    """Ends the worker that is sent it."""

    def __reduce__(self):
        return os._exit, (1,)


DIE_IN_THE_ANSWER = """
import os
from multiprocessing.connection import Connection
Connection._send_bytes = lambda pipe, _: (os.write(pipe.fileno(), bytes([0, 0, 1, 0, 7])), os._exit(1))
"""


class FatalLater:
    """Its worker sends the start of an answer, and dies."""

    def __reduce__(self):
        return exec, (DIE_IN_THE_ANSWER, {})


class PoolInThisProcess:
    lost_worker = ChildProcessError

    def __init__(self, fate):
        self.fate = fate

    def slots(self):
        return 1

    def submit(self, batch):
        future = Future()
        if error := self.fate(batch):
            future.set_exception(error)
        else:
            future.set_result([Outcome(key=trial.key, status="done") for trial in batch.trials])
        return future


def statuses(pool, trials):
    arrivals = dispatch(pool, trials, False, threading.Event())
    return sorted((outcome.key, outcome.status) for outcomes in arrivals for outcome in outcomes)


def test_a_trial_measures_what_train_and_eval_would():
    level = load_level("2v1", ["learning.preset=thesis-table", "learning.episodes=200"])
    metrics, curve = run_trial(Trial("key", level, 3, 5, 20), None)
    expected = evaluate(level, Trainer(level, 3).train(), 20, 3).summary()
    assert metrics["pickups"] == pytest.approx(expected["pickups"])
    assert metrics["gap"] == pytest.approx(expected["groups"]["match"]["gap"])
    assert metrics["pickups of loner"] == pytest.approx(expected["ogres"]["loner"])
    assert (curve["episode"][0], curve["episode"][-1], len(curve["gap"])) == (0, 200, 6)
    assert curve["pickups"][-1] > 2 * curve["pickups"][0]


def test_a_run_that_fails_or_diverges_leaves_the_rest(plan_of, monkeypatch):
    def first_seed_fails(trial, keep):
        if trial.seed == 0:
            raise MemoryError("no room")
        return run_trial(trial, keep)

    monkeypatch.setattr(batches, "run_trial", first_seed_fails)
    wild = ["alpha=1", "lambda=1", "gamma=1", "traces=accumulating", "trace_length=200", "episodes=300"]
    wild = [f"learning.{setting}" for setting in (*wild, "others=none", "task=continuing")]
    sound, unsound = plan_of(SMALL).cells[0].trials, plan_of(SMALL, overrides=wild).cells[0].trials
    failed, diverged, done = run_batch(TrialBatch([sound[0], unsound[1], sound[1]], keep_runs=False))
    assert (failed.status, failed.error) == ("failed", "MemoryError: no room")
    assert diverged.status == "diverged"
    assert "learning.alpha" in diverged.error
    assert (done.status, done.files) == ("done", {})


def test_a_worker_with_other_code_refuses(plan_of):
    with pytest.raises(RuntimeError, match="differs"):
        run_batch(TrialBatch(plan_of(SMALL).cells[0].trials, False, version="older"))


def test_batches_hold_each_trial_once_and_feed_every_worker(plan_of):
    trials = list(plan_of(SMALL.replace("seeds: 4", "seeds: 500")).trials.values())
    for slots in (1, 64):
        made = make_batches(trials, slots, keep_runs=False)
        assert [trial for batch in made for trial in batch.trials] == trials
        assert slots < len(made) < len(trials) / 2


def test_a_run_that_kills_its_workers_fails_alone(plan_of):
    trials = list(plan_of(SMALL).trials.values())
    pool = PoolInThisProcess(lambda batch: trials[1] in batch.trials and ChildProcessError())
    assert statuses(pool, trials) == sorted(
        (trial.key, "failed" if trial is trials[1] else "done") for trial in trials
    )


def test_workers_that_cannot_run_anything_stop_the_sweep(plan_of):
    pool = PoolInThisProcess(lambda _: ModuleNotFoundError("No module named 'ogrefield'"))
    with pytest.raises(InputError, match="No module named 'ogrefield'"):
        statuses(pool, plan_of(SMALL).cells[0].trials)


@pytest.mark.parametrize("fatal", [TrialBatch([Fatal()], False), TrialBatch([], FatalLater())])
def test_a_local_worker_that_dies_is_replaced(plan_of, fatal):
    trial = plan_of(SMALL).cells[0].trials[0]
    with closing(LocalPool(1)) as pool:
        assert isinstance(pool.submit(fatal).exception(timeout=100), pool.lost_worker)
        assert pool.submit(TrialBatch([trial], False)).result()[0].metrics == run_trial(trial, None)[0]


def test_a_journal_cut_anywhere_keeps_its_whole_lines_and_takes_more(plan_of, tmp_path):
    plan, folder = plan_of(SMALL), tmp_path / "out"
    first, second, third, *_ = (Outcome(key=key, status="done", metrics={"é": 1}) for key in plan.trials)
    with open_journal(folder, plan) as journal:
        journal.record([first])
        start = (folder / JOURNAL).stat().st_size
        journal.record([second])
    whole = (folder / JOURNAL).read_bytes()
    for cut in range(start, len(whole), 3):
        (folder / JOURNAL).write_bytes(whole[:cut])
        with open_journal(folder, plan) as journal:
            journal.record([third])
        with open_journal(folder, plan) as journal:
            assert list(journal.outcomes.values()) == [first, third]


def test_only_failures_and_runs_still_to_keep_are_done_again(plan_of, tmp_path):
    plan = plan_of(SMALL)
    done, kept, diverged, failed = plan.cells[0].trials
    with open_journal(tmp_path / "out", plan) as journal:
        journal.record([Outcome(key=key, status="done", kept=key == kept.key) for key in plan.trials])
        journal.record(
            [Outcome(key=diverged.key, status="diverged"), Outcome(key=failed.key, status="failed")]
        )
        assert journal.still_to_run(keep_runs=False) == [failed]
        assert journal.still_to_run(keep_runs=True) == [done, diverged, failed]


def test_a_folder_in_use_or_holding_something_else_is_refused(plan_of, tmp_path):
    def refusal(folder, plan):
        with pytest.raises(InputError) as caught, open_journal(folder, plan):
            pass
        return str(caught.value)

    plan, folder = plan_of(SMALL), tmp_path / "out"
    with open_journal(folder, plan):
        assert "another Ogrefield is writing" in refusal(folder, plan)
    assert "other levels, settings or seeds" in refusal(folder, plan_of(SMALL, overrides=["field.seed=2"]))
    assert "holds other files" in refusal(tmp_path, plan)
    (folder / JOURNAL).write_text(f'{{"plan": "{plan.fingerprint}", "code": "older"}}')
    assert "another version" in refusal(folder, plan)
    (folder / JOURNAL).write_bytes(b"\xff")
    assert "not a sweep's journal" in refusal(folder, plan)


def test_what_another_version_left_unfinished_is_reported_and_not_added_to(plan_of, tmp_path):
    plan, folder = plan_of(SMALL), tmp_path / "out"
    first, *_ = plan.trials
    with open_journal(folder, plan) as journal:
        journal.record([Outcome(key=first, status="done", metrics={"pickups": 7.0})])
    (folder / JOURNAL).write_text((folder / JOURNAL).read_text().replace(CODE_VERSION, "older"))
    with open_journal(folder, plan) as journal:
        assert journal.still_to_run(keep_runs=True) == []
        SweepResults(journal, 0).write()
    assert (folder / "results.csv").read_text().splitlines()[1].endswith("done,,7")
    assert "7.00" in (folder / "report.html").read_text()
