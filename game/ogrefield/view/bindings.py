"""What the player can do with a key, and which key does it unless they have chosen another."""

from collections.abc import Callable, Mapping
from typing import NamedTuple


class Binding(NamedTuple):
    label: str
    key: str  # by Panda's name. "raw-w" is the key where a US keyboard has W, in any layout


MOVES = {
    "forwards": Binding("Walk forwards", "raw-w"),
    "back": Binding("Walk back", "raw-s"),
    "left": Binding("Walk left", "raw-a"),
    "right": Binding("Walk right", "raw-d"),
    "look left": Binding("Look left", "raw-q"),
    "look right": Binding("Look right", "raw-e"),
    "sprint": Binding("Sprint", "shift"),
    "attack": Binding("Club or shoot", "space"),
    "replay": Binding("Save a replay", "r"),
}
ORDERS = {f"order {number}": Binding(f"Order {number}", f"raw-{number}") for number in range(1, 7)}
ERRANDS = {  # by the names of the ogres' actions
    "spill": Binding("Fetch spilt loot", "i"),
    "join": Binding("Help lift", "j"),
    "home": Binding("Go home", "b"),
    "chase": Binding("Chase a carrier", "x"),
    "strike": Binding("Strike a rival", "n"),
    "raid": Binding("Raid a camp", "z"),
    "guard": Binding("Guard the camp", "u"),
    "escort": Binding("Escort a carrier", "y"),
    "protect": Binding("Protect a mate", "m"),
    "flee": Binding("Flee", "f"),
    "hold": Binding("Take a hold", "o"),
}
BINDINGS = MOVES | ORDERS | ERRANDS
RESERVED = ("escape", "enter", "tab", "h", "f1", "f11", "arrow_up", "arrow_down", "arrow_left", "arrow_right")


def key_for(chosen: Mapping[str, str], action: str) -> str:
    return chosen.get(action) or BINDINGS[action].key


def rebound(
    chosen: Mapping[str, str], action: str, key: str, in_layout: Callable[[str], str]
) -> dict[str, str]:
    """An action that had the key takes this one's old key, so that none is left without."""
    old = in_layout(key_for(chosen, action))
    swapped = {other: old for other in BINDINGS if in_layout(key_for(chosen, other)) == key}
    return {**chosen, **swapped, action: key}
