from dataclasses import replace

import numpy as np

from ogrefield.level import load_level
from ogrefield.training.evaluation import scripted
from ogrefield.training.match import Match
from ogrefield.view.captions import caption
from ogrefield.view.feeds import LineUp
from ogrefield.view.scene.events import Happening, shown_events, unseen_events
from ogrefield.view.sides import Sides, after_defections

TURNCOAT = 2


def test_the_colours_diagram_and_scores_follow_a_defector_and_return_in_the_next_episode():
    level = scripted(load_level("turncoat", ["ogres.turncoat.defects.when=score >= 3"]), "nearest")
    match, sides = Match(level, None), Sides(level)
    end = match.snapshot()
    events = []
    while not match.over:
        match.advance(100)
        before, end = end, match.snapshot()
        events += shown_events(unseen_events(before, end), level.ogre_count)
    sides.follow(end)
    moves = [event.ogre for event in events if event.kind is Happening.DEFECTION]
    assert moves == [TURNCOAT]
    assert sides.colours[TURNCOAT].tolist() == sides.colours[-1].tolist() != sides.colours[0].tolist()
    assert [
        list(after_defections(sides.cast, sides.defectors).groups[team].members) for team in ("reds", "blues")
    ] == [
        ["red"],
        ["blue", "turncoat"],
    ]
    assert sides.scores.tolist() == [end.scores[:TURNCOAT].sum() + 3, end.scores[TURNCOAT:].sum() - 3]

    match.begin(1)
    sides.follow(match.snapshot())
    assert (sides.defectors, sides.side_of(TURNCOAT)) == ({}, 0)
    assert sides.colours[TURNCOAT].tolist() == sides.colours[0].tolist()


def test_an_entry_of_which_only_some_have_gone_is_in_both_teams():
    level = load_level("turncoat", ["ogres.turncoat.count=2"])
    sides = Sides(level)
    sides.follow(replace(LineUp(level).snapshot(), defected=np.arange(6) == 3))
    assert all(
        "turncoat" in after_defections(sides.cast, sides.defectors).groups[team].members
        for team in ("reds", "blues")
    )
    assert [sides.side_of(ogre) for ogre in (2, 3)] == [0, 1]


def test_captions_spell_out_formulas_ratios_and_traits():
    assert caption(load_level("formula"), "deal") == "-abs(red - 2 * blue)"
    assert caption(load_level("boss"), "pecking-order") == "boss ≥ 1.5 × minion"
    assert (
        caption(load_level("characters", ["ogres.hermit.traits.lazy=-1"]), "hermit")
        == "1 ogre, restless, shy"
    )
