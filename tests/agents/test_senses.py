"""The default senses, against the same figures worked out from snapshots."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from ogrefield import Match, parse_level, train

TOWARDS = ["towards nearest pickup", "towards second nearest", "towards third nearest"]


def decisions(text, ticks=2500):
    """What ogre 0 sensed at each decision, with the snapshots from just before and just after."""
    level = parse_level(text)
    match = Match(level, train(level, episodes=100))
    match.inspect(0)
    while match.tick < ticks and not match.over:
        before = match.snapshot()
        match.advance(1)
        after, mind = match.snapshot(), match.inspect(0)
        if after.began[0] == match.tick and mind.options:
            yield before, after, {option.name: option for option in mind.options}


def test_each_pickup_is_described_by_its_distance_and_its_neighbours():
    seen = list(decisions("ogres: {a: {}}"))
    for before, _, options in seen:
        distances = cdist(before.destination, before.pickups)[0]
        assert list(options) == ["circle nearest pickup", *TOWARDS]
        for name, pickup in zip(TOWARDS, np.argsort(distances), strict=False):
            closeness = 1 / (1 + max(distances[pickup] - 3, 0) / 60) ** 2
            onward = np.sort(cdist(before.pickups[[pickup]], before.pickups)[0])[1]
            features = options[name].features
            assert features["nearness"] == pytest.approx(2 * closeness - 1, abs=1e-3)
            assert features["next pickup nearness"] == pytest.approx(
                closeness * (0.5 - 0.12 * np.clip((onward - 20) / 3, 0, 10)), abs=1e-3
            )
            assert features["holds back"] == features["rival first"] == 0
        assert options["circle nearest pickup"].features["holds back"] == 1
    assert len(seen) > 50


def test_without_noise_a_step_collects_exactly_when_it_was_sensed_to():
    outcomes = [
        (
            next(each for each in options.values() if each.chosen).features["collects"],
            after.scores[0] - before.scores[0],
        )
        for before, after, options in decisions(
            "field: {noise: 0, size: 40}\npickups: {count: 2}\nogres: {a: {}}"
        )
    ]
    assert set(outcomes) == {(0, 0), (1, 1)}


@pytest.mark.parametrize(
    ("groups", "mates"), [("", False), ("groups: {t: {combine: sum, members: [a, b]}}", True)]
)
def test_it_senses_who_will_be_first_and_whether_that_is_a_mate(groups, mates):
    level = f"pickups: {{count: 3}}\nogres: {{a: {{}}, b: {{control: nearest, speed: 2}}}}\n{groups}"
    first = [
        option.features
        for _, _, options in decisions(level)
        for option in options.values()
        if option.features["rival first"]
    ]
    assert len(first) > 10
    assert all(each["team mate first"] == each["rival first"] * mates for each in first)


def test_only_the_actions_that_are_open_are_listed():
    level = """crossbows: {range: 999, reload: 3}
ogres: {a: {traits: {high_ground: 1}}, b: {control: nearest, traits: {lazy: 1}}}"""
    for before, after, options in decisions(level, 900):
        could_shoot = after.loaded[0] or after.victim[0] == 1
        assert list(options)[4:] == ["shoot"] * bool(could_shoot or before.loaded[0]) + ["climb or descend"]


def test_a_stunned_ogre_does_not_decide():
    level = """crossbows: {range: 999, stun: 4, reload: 60}
ogres: {a: {crossbow: false}, you: {control: player}}"""
    match = Match(parse_level(level), None)
    match.take_over(1)
    match.steer(0, 0, trigger=True)
    match.inspect(0)
    match.advance(29)  # the bolt lands at 30
    last = match.inspect(0).options
    match.advance(240)
    assert match.snapshot().measures[0].tolist()[1:3] == [0, 1]
    assert match.inspect(0).options == last != []
    match.advance(2)
    assert match.inspect(0).options != last
