"""What ogres sensed and did at each step, as a table (thesis, 6.6)."""

from collections.abc import Mapping, Sequence
from xml.etree.ElementTree import Element

from ogrefield.training.report.decisions import Decision, Observer
from ogrefield.training.report.page import table

ROWS = 36


def trace(observer: Observer, ogres: Mapping[int, str]) -> Element:
    """The opening of one episode, with the named ogres' turns in order."""
    turns = (_first_episode(observer.follow(who, ROWS // len(ogres))) for who in ogres)
    decisions = sorted((each for ogre in turns for each in ogre), key=lambda each: each.tick)
    senses = list(decisions[0].mind.senses) if decisions else []
    rows = (
        [
            ogres[each.who],
            next(option.name for option in each.mind.options if option.chosen),
            f"{each.metres:.1f}",
            *(f"{value:.3g}" for value in each.mind.senses.values()),
            f"{max(option.value for option in each.mind.options):.3f}",
            f"{each.mind.reward:+.2f}" if each.collects else "",
        ]
        for each in decisions
    )
    return table(
        ["ogre", "action", "metres to a pickup", *senses, "value", "pay for a pickup"], rows, labels=2
    )


def _first_episode(decisions: Sequence[Decision]) -> Sequence[Decision]:
    ends = (place for place in range(1, len(decisions)) if decisions[place].tick <= decisions[place - 1].tick)
    return decisions[: next(ends, None)]
