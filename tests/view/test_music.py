from types import SimpleNamespace
from unittest.mock import Mock

import pytest
from panda3d.core import MovieAudio

from ogrefield.view.music import FADE_SECONDS, LOUDEST, Music


def test_one_piece_fades_out_before_the_next_and_silence_stops_it():
    sounds = {}

    def load(file):
        assert MovieAudio.get(file).open().length() > 60
        return sounds.setdefault(file.get_basename_wo_extension(), Mock())

    music = Music(SimpleNamespace(musicManager=SimpleNamespace(get_sound=load)))
    camp, battle = sounds["camp"], sounds["battle"]
    music.follow("camp", 0.5, FADE_SECONDS)
    assert camp.set_volume.call_args.args[0] == pytest.approx(0.5 * LOUDEST)
    music.follow("battle", 0.5, FADE_SECONDS / 2)
    assert camp.set_volume.call_args.args[0] == pytest.approx(0.25 * LOUDEST) and not battle.play.called
    for _ in range(2):
        music.follow("battle", 0.5, FADE_SECONDS)
    assert camp.stop.called and battle.play.called and not battle.stop.called
    for _ in range(2):
        music.follow("battle", 0, FADE_SECONDS)
    assert battle.stop.called
