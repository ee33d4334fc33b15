"""A level's ogres by number and its groups by name, looked up in no time however many there are."""

from bisect import bisect_right

import numpy as np

from ogrefield.level import Level, Ogre
from ogrefield.view.captions import trait_words
from ogrefield.view.scene.gear import gear_of
from ogrefield.world.snapshot import Snapshot


class Cast:
    def __init__(self, level: Level) -> None:
        self.level = level
        self._entries = list(level.ogres)
        self._firsts = [ogres.start for ogres in level.ogre_ranges.values()]
        records, counts = level.ogres.values(), [ogre.count for ogre in level.ogres.values()]
        self.colours = np.repeat(np.array([ogre.rgb for ogre in records], np.float32), counts, 0)
        """[ogre, RGB]."""
        self.characters = np.flatnonzero(np.repeat([bool(trait_words(ogre)) for ogre in records], counts))
        """The ogres that have traits."""
        self.armed = np.repeat([bool(level.crossbows) and ogre.crossbow for ogre in records], counts)
        """Whether each ogre has a crossbow."""
        self.gear = gear_of(level)
        self.group_rows = {name: row for row, name in enumerate(level.groups)}
        """In a snapshot's totals and utilities."""

    def entry_of(self, ogre: int) -> str:
        return self._entries[bisect_right(self._firsts, ogre) - 1]

    def record_of(self, ogre: int) -> Ogre:
        return self.level.ogres[self.entry_of(ogre)]

    def name_of(self, ogre: int) -> str:
        entry = self.entry_of(ogre)
        ogres = self.level.ogre_ranges[entry]
        return entry if len(ogres) == 1 else f"{entry} {ogre - ogres.start + 1}"

    def camp_of(self, snapshot: Snapshot, ogre: int) -> int | None:
        """By its place among the level's camps."""
        camp = int(self.gear.camps[ogre, int(snapshot.defected[ogre])]) if self.gear else -1
        return camp if camp >= 0 else None

    def total(self, snapshot: Snapshot, name: str) -> float | None:
        """The score of a group or an entry, if the level has one of that name."""
        if name in self.group_rows:
            return float(snapshot.totals[self.group_rows[name]])
        ogres = self.level.ogre_ranges.get(name)
        return float(np.add.reduce(snapshot.scores[ogres.start : ogres.stop])) if ogres else None
