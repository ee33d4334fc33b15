"""Tags over the ogres that have a character, and notes where the conductor places a pickup."""

from ogrefield.view.arena import Arena
from ogrefield.view.captions import trait_words
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.canvas import CENTRE
from ogrefield.view.widgets.rect import Rect
from ogrefield.view.widgets.ui import Ui

MOST_TAGS = 16  # in a crowd they would hide the field
TAG_HEIGHT = 7.0  # metres above an ogre's feet, at life size
TAG_LIFT = 10  # units, to clear the pin of a distant ogre
WIDEST = 300
NOTE_SECONDS = 1.8
NOTE_HEIGHT, NOTE_RISE = 3.0, 6.0  # metres, and metres a second


def draw_tags(ui: Ui, arena: Arena) -> None:
    tagged = arena.cast.characters
    if len(tagged) > MOST_TAGS:
        tagged = tagged[tagged == (-1 if arena.selected is None else arena.selected)]
    tag_ogres(
        ui, arena, {ogre: ", ".join(trait_words(arena.cast.record_of(ogre))) for ogre in tagged.tolist()}
    )


def tag_ogres(ui: Ui, arena: Arena, tags: dict[int, str]) -> None:
    if not tags:
        return
    places, ahead = arena.project(arena.scene.above_ogres(TAG_HEIGHT)[list(tags)])
    for (ogre, words), (x, y), seen in zip(tags.items(), places.tolist(), ahead, strict=True):
        if seen:
            width = min(ui.measure(words, theme.SMALL), WIDEST)
            tag = Rect.around((round(x), round(y) - TAG_LIFT), width + 16, 21)
            ui.box(tag, theme.PANEL, 11)
            ui.box(tag, theme.vivid(arena.colours[ogre].tolist()), 11, outline=1.5)
            ui.text(words, tag.centre, theme.SMALL, align=CENTRE, room=WIDEST)


def draw_notes(ui: Ui, arena: Arena) -> None:
    if not arena.level.conductor:
        return
    fresh = arena.scene.new_pickups(NOTE_SECONDS)[:MOST_TAGS]
    fresh[:, 2] += NOTE_HEIGHT + NOTE_RISE * fresh[:, 3]
    places, ahead = arena.project(fresh[:, :3])
    for age, (x, y) in zip(fresh[ahead, 3].tolist(), places[ahead].tolist(), strict=True):
        opacity = min(3 * (1 - age / NOTE_SECONDS), 1)
        ui.headline("♪", (x, y), theme.BANNER, theme.faded(theme.BRIGHT_GOLD, opacity))
