"""A level as something to be won: its place in a pack, the player's best, and keeping a result."""

from pathlib import Path

from ogrefield.campaign.packs import pack_of
from ogrefield.campaign.progress import Best
from ogrefield.training.goals import Result
from ogrefield.view.app import App
from ogrefield.view.numbers import score_text
from ogrefield.view.sources import Source


class Mission:
    def __init__(self, app: App, source: Source, is_draft: bool) -> None:
        """Only a level as its file has it counts: not a draft, a run, or one changed by --set."""
        self._app, self._path = app, source.path
        self._counts = source.is_level_file and not (is_draft or source.overrides)
        self._in_pack = pack_of(source.path) if self._counts else None
        self.is_new_best = False
        if self._in_pack:
            app.settings.level = str(source.path)  # so that the title screen opens on its pack

    @property
    def place(self) -> str:
        if not self._in_pack:
            return ""
        pack, mission = self._in_pack
        return f"Mission {pack.missions.index(mission) + 1} of {len(pack.missions)}  ·  {pack.title}"

    @property
    def best(self) -> Best:
        return self._app.progress.best(self._path) if self._counts else Best()

    @property
    def best_text(self) -> str:
        return best_text(self.best)

    @property
    def following(self) -> Path | None:
        """The pack's next mission, once that is open."""
        if not self._in_pack:
            return None
        pack, mission = self._in_pack
        after = pack.after(mission)
        return after.path if after and self._app.progress.is_open(pack, after) else None

    @property
    def is_last(self) -> bool:
        return bool(self._in_pack and self._in_pack[0].missions[-1] == self._in_pack[1])

    def record(self, result: Result) -> None:
        self.is_new_best = False
        if self._counts:
            self._app.jobs.save(lambda: self._app.progress.record(self._path, result), self._note)

    def _note(self, is_new_best: bool) -> None:
        self.is_new_best = is_new_best


def best_text(best: Best) -> str:
    return "" if best.score is None else f"Best score {score_text(best.score)}"
