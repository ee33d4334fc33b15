import pytest

from ogrefield.view.settings import FILE, Settings, load_settings, save_settings


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("OGREFIELD_SETTINGS", str(tmp_path))
    return tmp_path / FILE


def test_settings_are_remembered(file):
    settings = Settings(quality="high", volume=0.2, window=(1920, 1080), keys={"sprint": "c"})
    save_settings(settings)
    assert load_settings() == settings


@pytest.mark.parametrize(
    "content", [b"", b"{", b"[1]", b"\xff\xfe\x00", b'{"volume": NaN, "window": [0, 0]}']
)
def test_a_damaged_file_gives_the_defaults(file, content):
    file.write_bytes(content)
    assert load_settings() == Settings()


def test_one_bad_value_does_not_lose_the_others(file):
    file.write_text('{"quality": "ultra", "volume": 0.1, "from_a_later_version": 1}')
    assert load_settings() == Settings(volume=0.1)


def test_a_file_name_that_is_not_utf8_does_not_lose_the_rest(file):
    save_settings(Settings(volume=0.1).model_copy(update={"level": "caf\udce9.yaml"}))
    assert load_settings().volume == 0.1


def test_a_file_from_before_keys_and_music_keeps_its_values(file):
    file.write_text(
        '{"quality": "low", "volume": 0.3, "invert_look": true, "level": "3v1", "difficulty": "hard"}'
    )
    assert load_settings() == Settings(
        quality="low", volume=0.3, invert_look=True, level="3v1", difficulty="hard"
    )
