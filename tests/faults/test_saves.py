"""Kills, full disks and rivals, for the campaign's progress and for a Learner's file."""

import json
import random
from functools import partial
from signal import SIGKILL

from ogrefield.campaign.progress import FILE
from ogrefield_ai import Learner
from tests.faults.forker import Job, contents
from tests.faults.mishaps import PHASES, Moment, fill_disk, fill_disk_at, signal_at
from tests.faults.programs import LEARNER, learn_until, win


def wins_in(folder):
    return sum(best["wins"] for best in json.loads((folder / FILE).read_text())["levels"].values())


def test_a_kill_or_a_full_disk_as_a_win_is_saved_loses_no_earlier_one(forked, tmp_path):
    for earlier, phase in enumerate(PHASES, 1):
        forked(win, f"{phase}.yaml")
        forked(win, "killed.yaml", mishap=partial(signal_at, Moment(FILE, phase), SIGKILL), status=-SIGKILL)
        assert FILE in forked(win, "cramped.yaml", mishap=fill_disk, status=2).stderr
        assert wins_in(tmp_path) == earlier


def test_windows_that_save_at_once_keep_every_win(together, tmp_path):
    assert not any(done.status for done in together(*[Job(tmp_path, (win, f"{n}.yaml")) for n in range(12)]))
    assert wins_in(tmp_path) == 12


def test_a_learner_that_is_killed_or_runs_out_of_disk_goes_on_to_the_same_weights(forked, tmp_path):
    (whole := tmp_path / "whole").mkdir()
    forked(learn_until, 40, folder=whole)
    luck = random.Random(0)
    for phase in PHASES * 3:
        moment = Moment(LEARNER, phase, luck.randint(2, 3), luck.randint(1, 5000))
        forked(learn_until, 40, mishap=partial(signal_at, moment, SIGKILL), status=-SIGKILL)
        before = contents(tmp_path)
        said = forked(learn_until, 40, mishap=partial(fill_disk_at, Moment(LEARNER)), status=2).stderr
        assert LEARNER in said and contents(tmp_path) == before
    forked(learn_until, 40)
    ours, theirs = (Learner.load(folder / LEARNER)._machine.core for folder in (tmp_path, whole))
    assert (ours.sarsa.values.weights.units == theirs.sarsa.values.weights.units).all()
    assert (ours.critic.weights.units == theirs.critic.weights.units).all()
