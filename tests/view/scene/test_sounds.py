from pathlib import Path
from unittest.mock import Mock

import pytest

from ogrefield.view.scene import Event, Happening
from ogrefield.view.scene.looks import Look, Shape
from ogrefield.view.sounds import EARSHOT, HALF_VOLUME_DISTANCE, Sounds


class Speaker:
    """Stands in for the display's sound manager, and notes the name and volume of what is played."""

    def __init__(self):
        self.heard = []
        self.sfxManagerList = [self]

    def get_sound(self, filename):
        path = Path(filename.to_os_specific())
        assert path.is_file()
        sound = Mock()
        sound.play = lambda: self.heard.append((path.stem, sound.set_volume.call_args.args[0]))
        return sound


@pytest.fixture
def speaker():
    return Speaker()


def test_only_the_nearest_of_a_flurry_is_heard_and_distance_softens_it(speaker):
    sounds = Sounds(speaker)
    sounds.volume = 0.8
    flurry = [Event(Happening.PICKUP, 0, (metres, 0)) for metres in (200, HALF_VOLUME_DISTANCE, 100)]
    sounds.play_events(
        [*flurry, Event(Happening.SHOT, 1, (0, 0)), Event(Happening.STUN, 1, (EARSHOT, 9))], (0, 0, 0)
    )
    assert speaker.heard[1:] == [("shot", 0.8), ("pickup", 0.4)]


def test_sounds_work_with_no_sound_device(base):
    sounds = Sounds(base)
    sounds.play("win")
    heard = (Happening.PICKUP, Happening.SHOT, Happening.STUN)
    sounds.play_events([Event(kind, 0, (1, 1)) for kind in heard], base.camera.get_pos())
    sounds.volume = 7
    assert sounds.volume == 1


def test_each_event_on_a_map_has_a_sound_and_a_chest_has_its_own(speaker):
    kinds = [kind for kind in Happening if kind is not Happening.DEFECTION]
    chest = Event(Happening.TAKE, 0, (0, 0), look=Look(Shape.CHEST, (1, 1, 1)))
    Sounds(speaker).play_events([chest, *(Event(kind, 0, (0, 0)) for kind in kinds)], (0, 0, 0))
    assert {name for name, _ in speaker.heard[1:]} == {"chest", *kinds}
