import copy

import numpy as np
import pytest

from ogrefield.agents.learned import learned_tensors, untrained_values
from ogrefield.agents.simulation import make_simulation
from ogrefield.errors import InputError
from ogrefield.level import parse_level
from ogrefield.level.sections.formula import MEASURES
from ogrefield.training.goal_evaluation import goal_results, goal_summary
from ogrefield.training.goals import Referee
from ogrefield.training.match import Match
from ogrefield.training.replay import Replay, save_replay
from ogrefield.world.build import FOREVER, Purpose
from ogrefield.world.snapshot import Snapshot, row_counts

TEXT = """\
map: |
  AA..gg..gg..BB
  AA..gg..gg..BB
  ....gg..gg....
pickups: {kinds: {gem: {count: 4, in: [g]}}}
camps: {clan: {zone: A}, foe: {zone: B}}
clubs: true
episode: {seconds: 60}
ogres:
  you: {control: player}
  ally: {count: 2}
  foe: {count: 2, control: nearest}
groups:
  clan: {combine: sum, members: [you, ally]}
goal:
  text: Lead
  win: clan > foe
  score: clan - foe
  stars: {Unhurt: you.hurt == 0, Tidy: gem < 4}
orders:
  gather:
  rest: {groups: {calm: {formula: -ally}}}
  same: {groups: {clan: {combine: sum, members: [you, ally]}}}
"""
LEVEL = parse_level(TEXT)


def moment(scores, seconds=60, loads=(0,) * 5, **others):
    measures = np.array([{"score": scores, **others}.get(name, (0,) * 5) for name in MEASURES], float).T
    return Snapshot.with_blanks(
        row_counts(LEVEL),
        tick=60 * seconds,
        measures=measures,
        totals=np.array([sum(scores[:3])], float),
        loads=np.array(loads, np.float32),
    )


def judged(*moments, overrides=()):
    level = parse_level(TEXT, overrides=overrides)
    referee = Referee(level, level.goal)
    for each in moments:
        referee.follow(each)
    return referee.result(moments[-1])


def test_stars_count_only_in_a_win():
    won, lost = judged(moment([1, 2, 3, 4, 1])), judged(moment([1, 2, 3, 4, 3]))
    assert (won.won, won.stars, won.most_stars, won.score) == (True, 2, 3, 1)
    assert (lost.won, lost.drawn, lost.stars, lost.score) == (False, False, 0, -1)
    assert lost.checks == (("Lead", False), ("Unhurt", True), ("Tidy", False))


def test_a_tie_is_a_draw_however_the_sums_round():
    result = judged(moment([0.1, 0.2, 0, 0.3, 0]))
    assert (result.won, result.drawn) == (False, True)


@pytest.mark.parametrize(
    ("moments", "overrides", "reason"),
    [
        (
            [moment([0, 0, 0, 1, 0], 5), moment([2, 0, 0, 1, 0], 12), moment([9, 0, 0, 1, 0])],
            [],
            "Clan scored 9 and foe scored 1. The goal was met from 0:12 on.",
        ),
        (
            [moment([2, 0, 0, 1, 0], 12), moment([2, 0, 0, 4, 0], 50, loads=[3, 0, 0, 0, 9])],
            [],
            "Clan scored 2 and foe scored 4. The goal was met until 0:50. "
            "Clan still carried 3, which would have won it at home.",
        ),
        (
            [moment([2, 0, 0, 4, 0], stolen=[0, 0, 0, 3, 0])],
            [],
            "Clan scored 2 and foe scored 4. Theft decided it: clan stole 0 and foe stole 3.",
        ),
        (
            [moment([9, 0, 0, 0, 0], 7, hurt=[1, 0, 0, 0, 0])],
            ["goal.win=clan > 5 and you.hurt < 1", "goal.ends=you.hurt >= 1"],
            "You took 1 hit. That ended it at 0:07.",
        ),
    ],
)
def test_the_reason_says_what_decided_it(moments, overrides, reason):
    assert judged(*moments, overrides=overrides).reason == reason


def test_a_match_ends_early_at_the_same_tick_however_it_is_stepped():
    level, ends = parse_level(TEXT, overrides=["goal.ends=foe >= 3"]), []
    for ticks in (7, FOREVER):
        match = Match(level, None)
        while not match.over:
            match.advance(ticks)
        ends.append((match.tick, match.result()))
    last = match.snapshot()
    assert ends[0] == ends[1]
    assert last.over
    assert last.tick < 3600
    assert last.scores[3:].sum() >= 3
    match.begin(1)
    assert not match.over


def test_eval_counts_wins_and_stars():
    level = parse_level(TEXT, overrides=["goal.win=foe > 0", "goal.stars.Unhurt=foe > 999"])
    summary = goal_summary(goal_results(level, None, 2))
    assert (summary["won"], summary["mean_stars"], summary["stars"]) == (1, 1, {"Unhurt": 0, "Tidy": 0})


def played(orders, episode=0):
    match = Match(LEVEL, None, episode=episode)
    for seconds, order in orders:
        match.advance(60 * seconds - match.tick)
        match.order_clan(order)
    match.advance(FOREVER)
    return match


def test_an_order_with_the_same_groups_takes_over_every_total():
    match = Match(LEVEL, None)
    match.advance(2400)
    before = match._simulation.minds.rewards.stakes.ledger
    match.order_clan("same")
    after = match._simulation.minds.rewards.stakes.ledger
    assert after is not before
    assert after.members.total == pytest.approx(before.members.total)
    assert before.members.total.sum() > 0


def test_an_order_is_sensed_at_the_next_step():
    match = Match(LEVEL, None)
    match.inspect(1)
    match.advance(600)
    before = match.inspect(1).senses["worth of a gain"]
    match.order_clan("rest")
    match.advance(45)
    assert match.inspect(1).senses["worth of a gain"] < before - 0.5
    assert "calm" in dict(match.inspect(1).reward_parts)


def test_orders_are_in_the_replay_and_end_with_the_episode(tmp_path):
    match = played([(5, "rest"), (9, "gather"), (20, "rest")])
    save_replay(tmp_path / "a.replay", LEVEL, match.rerun())
    replay, standing = Replay(tmp_path / "a.replay"), []
    for seconds in (5, 6, 10, 99):
        replay.seek(60 * seconds)
        standing.append(replay.clan_order)
    assert standing == ["gather", "rest", "gather", "rest"]
    assert np.array_equal(replay.snapshot().measures, match.snapshot().measures)
    assert copy.deepcopy(match).clan_order == "rest"
    match.begin(1)
    match.advance(FOREVER)
    assert match.result() == played([], episode=1).result()
    with pytest.raises(InputError, match="gather, rest, same"):
        match.order_clan("dance")


def test_training_takes_the_orders_in_turn():
    def weights(text):
        level = parse_level(text)
        lesson = make_simulation(level, untrained_values(level, 0), 0, Purpose.TRAINING)
        lesson.play(1)
        return np.concatenate([tensor.ravel() for tensor in learned_tensors(lesson.values).values()])

    without = TEXT.partition("orders:")[0]
    assert np.array_equal(weights(TEXT.replace("{calm: {formula: -ally}}", "{}")), weights(without))
    assert not np.array_equal(weights(TEXT), weights(without))
