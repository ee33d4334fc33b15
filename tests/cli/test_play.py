import pytest

from ogrefield.cli.play import Difficulty, play
from ogrefield.errors import InputError


@pytest.fixture
def opened(monkeypatch):
    """The sources that would have been played."""
    sources = []
    monkeypatch.setattr("ogrefield.view.display.has_display", lambda: True)
    monkeypatch.setattr(
        "ogrefield.view.screens.choose.screen_for", lambda app, source, mode: sources.append(source)
    )
    monkeypatch.setattr("ogrefield.view.launch.run_window", lambda first, *_: first(None))
    return sources


@pytest.mark.parametrize(
    ("name", "difficulty", "played"),
    [("duel", "hard", "duel-hard"), ("duel-hard", "easy", "duel-easy"), ("duel-easy", "even", "duel")],
)
def test_a_difficulty_is_the_sibling_level_with_the_same_overrides(opened, name, difficulty, played):
    play(name, Difficulty(difficulty), overrides=["episode.seconds=9"])
    assert [(source.name, source.level.episode.seconds) for source in opened] == [(played, 9)]


def test_a_level_without_difficulties_says_how_to_give_it_some(opened):
    with pytest.raises(InputError, match="no easy version"):
        play("3v1", Difficulty.easy)


def test_a_broken_pack_is_refused_before_any_window_opens(opened, tmp_path):
    (tmp_path / "missions.yaml").write_text("missions: [gone]")
    with pytest.raises(InputError, match="There is no level"):
        play(str(tmp_path))
    with pytest.raises(InputError, match="are for one level"):
        play("campaign", Difficulty.easy)


def test_with_no_display_it_says_so(monkeypatch):
    monkeypatch.setattr("ogrefield.view.display.has_display", lambda: False)
    with pytest.raises(InputError, match="no display"):
        play("duel")
