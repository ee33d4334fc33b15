"""What comes of dropping a box on another, or on nothing."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ogrefield.level.editing import changes
from ogrefield.view.editor.editor_state import EditorState


class Drop(NamedTuple):
    words: str  # shown beside the pointer, before it is let go
    action: Callable[[], object]


def drop_for(state: EditorState, name: str, target: str | None, stay: bool) -> Drop | None:
    """With `stay`, it joins a group without leaving its others."""
    level = state.level
    homes = [other for other, group in level.groups.items() if name in group.members]
    if target is None:
        leave = partial(state.change, changes.move, name, None)
        return Drop(f"Out of {', '.join(homes)}", leave) if homes and not stay else None
    if target == name or homes == [target]:
        return None
    if target in level.groups:
        words = f"Also in {target}" if stay and homes else f"Into {target}"
        return Drop(words, partial(state.change, changes.move, name, target, stay))
    return (
        Drop(f"Team up with {target}", partial(_team_up, state, target, name))
        if name in level.ogres
        else None
    )


def _team_up(state: EditorState, ogre: str, joiner: str) -> None:
    team = state.fresh_name("team")
    if state.change(changes.team_up, team, ogre, joiner, state.level.ogres[ogre].colour):
        state.select(team)
