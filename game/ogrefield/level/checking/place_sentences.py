"""A level's map, kinds of pickup, camps, holds, clubs and gear, in plain sentences."""

from collections.abc import Iterator

from ogrefield.level.problems import shorten
from ogrefield.level.sections.model import Level
from ogrefield.level.sections.pickup_kind import PickupKind
from ogrefield.level.sections.tile_map import Tile, TileMap

TILE_WORDS = {
    Tile.ROCK: "rock stops ogres, bolts and sight",
    Tile.WATER: "water stops ogres",
    Tile.BRIDGE: "a bridge crosses water",
    Tile.MUD: "mud halves their speed",
    Tile.WOOD: "a wood slows and hides them",
}


def place_sentences(level: Level) -> Iterator[str]:
    if level.tile_map:
        yield _map_sentence(level.tile_map)
    if level.field.palette != "meadow":
        yield f"The land has the colours of {level.field.palette}, which changes no rule."
    for name, kind in level.pickups.kinds.items():
        yield _kind_sentence(shorten(name), kind)
    for name, camp in level.camps.items():
        raids = "which rivals may raid" if camp.raids else "which can't be raided"
        yield f"{shorten(name)} scores by carrying loot home to its camp at {camp.zone}, {raids}."
    for zone, pay in level.holds.items():
        yield f"The hold at {zone} pays {pay:g} a second to a side that stands there alone."
    if clubs := level.clubs:
        spill = f", and spills {clubs.spill:.0%} of its load" if level.camps else ""
        yield f"A club stuns a rival within {clubs.reach:g} m for {clubs.stun:g} s{spill}."
        yield f"An ogre can strike every {clubs.reload:g} s. Its victim is safe for {clubs.safe:g} s."
    for name, ogre in level.ogres.items():
        facts = [f"starts in {ogre.start}"] * bool(ogre.start)
        facts += [f"is {ogre.size:g} times the usual size"] * (ogre.size != 1)
        facts += [f"can carry loot worth {ogre.carry:g}"] * ("carry" in ogre.model_fields_set)
        facts += ["has no club"] * bool(level.clubs and not ogre.club)
        facts += [f"plays at skill {ogre.skill} of 5, with no learning"] * ogre.played_by.startswith("skill")
        if facts:
            yield f"{shorten(name)} {', and '.join(filter(None, [', '.join(facts[:-1]), facts[-1]]))}."


def _map_sentence(tile_map: TileMap) -> str:
    rows, columns = tile_map.tiles.shape
    zones = f", with the zones {', '.join(tile_map.zone_names)}" * bool(tile_map.zone_names)
    rules = "; ".join(words for tile, words in TILE_WORDS.items() if tile in tile_map.tiles)
    return f"The map is {columns} by {rows} tiles of {tile_map.tile:g} m{zones}{f': {rules}' * bool(rules)}."


def _kind_sentence(name: str, kind: PickupKind) -> str:
    where = f"in {' or '.join(kind.in_)}" if kind.in_ else "anywhere"
    said = (
        f"{name} is worth {kind.worth:g}, and {kind.count:,} {'lies' if kind.count == 1 else 'lie'} {where}."
    )
    if kind.needs > 1:
        said += f" It takes {kind.needs} ogres of one side at once."
    return said + " It grows in patches, which never come back once stripped." * kind.regrows
