import itertools
import json
import random

import pytest

from ogrefield.level import load_level, parse_level
from ogrefield.view.hierarchy_layout import Place, lay_out


def tangled_level(seed):
    """Fifty groups, which share their members freely, over a thousand ogres."""
    chance, ogres, groups = random.Random(seed), {f"o{n}": {"count": 50} for n in range(20)}, {}
    for number in range(50):
        groups[f"g{number}"] = {"combine": "sum", "members": chance.sample([*ogres, *groups], 3)}
    return parse_level(json.dumps({"ogres": ogres, "groups": groups}))


def test_a_group_sits_over_the_middle_of_its_members():
    assert lay_out(load_level("3v1")).places == {
        "match": Place(0.5, 0),
        "horde": Place(0, 1),
        "loner": Place(1, 1),
        "grunt": Place(0, 2),
    }


@pytest.mark.parametrize("seed", range(5))
def test_every_name_appears_once_below_its_groups_and_clear_of_the_rest(seed):
    level = tangled_level(seed)
    layout = lay_out(level)
    places = layout.places
    assert set(places) == {*level.ogres, *level.groups}
    assert len(layout.links) == 150
    assert all(places[link.group].depth < places[link.member].depth for link in layout.links)
    assert all(0 <= place.across <= layout.breadth - 1 + 1e-9 for place in places.values())
    for one, other in itertools.combinations(places.values(), 2):
        assert one.depth != other.depth or abs(one.across - other.across) > 0.999


def test_the_top_tiers_can_stand_for_the_whole():
    layout = lay_out(load_level("3v3"), tiers=2)
    assert set(layout.places) == {"match", "reds", "blues"}
    assert len(layout.links) == 2
