import sys

import imageio_ffmpeg
import numpy as np
import pytest
from PIL import Image

from ogrefield.cli.watch import watch
from ogrefield.errors import InputError
from tests.view.driver import NO_DISPLAY, require_offscreen

QUICK = ("--set", "learning.episodes=50", "--quality", "low", "--size", "320x180")


def test_a_screenshot_needs_no_display_and_touches_no_other_file(ogrefield, tmp_path):
    require_offscreen()
    ogrefield("watch", "3v1", *QUICK, "--screenshot", "vue d'été.png", "--seconds", 2, env=NO_DISPLAY)
    assert [path.name for path in tmp_path.iterdir()] == ["vue d'été.png"]
    picture = np.asarray(Image.open(tmp_path / "vue d'été.png")).astype(int)
    red, green, blue = picture.transpose(2, 0, 1)
    assert picture.shape == (180, 320, 3)
    assert ((green > red) & (green > blue)).mean() > 0.5
    assert ((red > 190) & (green < 100))[:25, 100:160].mean() > 0.1  # the horde's score


def test_a_gif_of_learning_moves(ogrefield, tmp_path):
    require_offscreen()
    ogrefield("watch", "3v1", *QUICK, "--learn", "--record", "clip.gif", "--seconds", 0.5, env=NO_DISPLAY)
    with Image.open(tmp_path / "clip.gif") as clip:
        first = np.asarray(clip.convert("RGB"))
        clip.seek(9)
        assert clip.n_frames == 10
        assert (np.asarray(clip.convert("RGB")) != first).any()


def test_an_mp4_has_the_length_and_size_asked_for(ogrefield, tmp_path):
    require_offscreen()
    ogrefield("watch", "3v1", *QUICK, "--record", "clip.mp4", "--seconds", 0.5, env=NO_DISPLAY)
    about, *frames = imageio_ffmpeg.read_frames(str(tmp_path / "clip.mp4"))
    assert (about["size"], len(frames)) == ((320, 180), 15)
    assert [path.name for path in tmp_path.iterdir()] == ["clip.mp4"]


@pytest.mark.parametrize(
    ("options", "remedy"),
    [
        ({"speed": "0"}, "above 0"),
        ({"speed": "nan"}, "above 0"),
        ({"size": "big"}, "1280x720"),
        ({"size": "9x9"}, "from 160"),
        ({"seconds": 3.0}, "goes with"),
        ({"record": "a.gif", "seconds": -1.0}, "from 0"),
        ({"record": "a.gif", "seconds": 3000.0}, "too large"),
        ({"record": "a.avi"}, ".mp4 or .gif"),
        ({"record": "a.mp4", "size": "641x360"}, "even"),
        ({"screenshot": "level.yaml"}, ".png"),
        ({"screenshot": "nowhere/a.png"}, "no folder"),
        ({"name": "gone.replay"}, "no such replay"),
        ({"name": "solo", "overrides": ["ogres.forager.control=random"], "learn": True}, "control: learn"),
    ],
)
def test_bad_input_is_refused_with_its_remedy(tmp_path, options, remedy):
    paths = {key: tmp_path / options[key] for key in ("record", "screenshot") if key in options}
    with pytest.raises(InputError, match=remedy):
        watch(**{"name": "3v1"} | options | paths)
    assert not any(tmp_path.iterdir())


def test_an_mp4_without_its_extra_says_what_to_install(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "imageio_ffmpeg", None)
    with pytest.raises(InputError, match="pip install imageio-ffmpeg"):
        watch("3v1", record=tmp_path / "a.mp4")


def test_with_no_display_it_points_to_screenshots(monkeypatch):
    monkeypatch.setattr("ogrefield.view.display.has_display", lambda: False)
    with pytest.raises(InputError, match="--screenshot"):
        watch("3v1")
