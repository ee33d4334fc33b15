import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ogrefield.campaign import progress as saving
from ogrefield.campaign.packs import find_pack, local_packs, pack_of, read_pack
from ogrefield.campaign.progress import Best, load_progress
from ogrefield.level import LevelError
from ogrefield.training.goals import Check, Result

PACK = "title: Mine\nmissions:\n  - 01\n  - no\n  - third.yml\n  - last\n"


def result(stars, score=None):
    return Result(stars > 0, False, score, (Check("", True),) * max(stars, 1), "")


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mine"
    folder.mkdir()
    for name in ("01.yaml", "no.yaml", "third.yml", "last.yaml"):
        (folder / name).write_text("ogres: {solo: {}}")
    (folder / "missions.yaml").write_text(PACK)
    return folder


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.setenv("OGREFIELD_SETTINGS", str(tmp_path))
    return tmp_path / "progress.json"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_pack_keeps_its_order(folder, encoding):
    (folder / "missions.yaml").write_text(PACK, encoding, newline="\r\n")
    pack = read_pack(folder)
    assert (pack.title, [mission.name for mission in pack.missions]) == (
        "Mine",
        ["01", "no", "third", "last"],
    )
    assert [pack.after(mission) for mission in pack.missions] == [*pack.missions[1:], None]
    assert pack_of(folder / "no.yaml") == (pack, pack.missions[1])
    assert local_packs(folder.parent) == [find_pack(folder / "missions.yaml")] == [folder]


@pytest.mark.parametrize(
    ("old", "new", "line", "remedy"),
    [
        ("last", "lost", 6, "Did you mean `last`?"),
        ("last", "../mine/01", 6, "no level"),
        ("last", "01.yaml", 6, "listed twice"),
        ("last", "missions", 6, "no level"),
        ("missions:", "mission:", 2, "A pack has no key `mission`. Did you mean `missions`?"),
        ("title: Mine", "version: 2\nnovelty: 1", 1, "newer Ogrefield"),
        ("title: Mine", "missions: [a]", 2, "missions"),
        ("  - last", "  - last\n" * 200, 2, "the limit is 200"),
        ("Mine", "x" * 100_000, None, "100 kB"),
        (PACK, "- 01", 1, "The smallest pack"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_slip_is_reported_with_its_line_and_remedy(folder, old, new, line, remedy):
    (folder / "missions.yaml").write_text(PACK.replace(old, new))
    with pytest.raises(LevelError) as caught:
        read_pack(folder)
    (problem,) = caught.value.problems
    assert (problem.line, remedy in problem.message) == (line, True), problem


def test_only_bests_are_kept_and_a_win_opens_two_missions(folder, file):
    pack, progress = read_pack(folder), load_progress()
    first, second, *_ = pack.missions
    assert [progress.is_open(pack, mission) for mission in pack.missions] == [True, True, False, False]
    results = [result(0, 99), result(2, 5), result(1, 7), result(1, 6)]
    assert [progress.record(second.path, each) for each in results] == [False, True, True, False]
    progress = load_progress()
    assert progress.best(second.path) == Best(stars=2, score=7, plays=4, wins=3)
    assert all(progress.is_open(pack, mission) for mission in pack.missions)
    assert (progress.next_mission(pack).name, progress.stars(pack), progress.notice) == ("third", 2, None)
    progress.record(pack.missions[-1].path, result(1))
    assert progress.next_mission(pack) == first


def test_two_windows_lose_nothing_of_each_others(folder, file):
    one, other = load_progress(), load_progress()
    one.record(folder / "01.yaml", result(3))
    other.record(folder / "01.yaml", result(1))
    assert load_progress().best(folder / "01.yaml") == Best(stars=3, plays=2, wins=2)


def test_a_newer_file_is_left_alone(folder, file):
    file.write_text(newer := '{"version": 2, "anything": []}')
    load_progress().record(folder / "01.yaml", result(3))
    progress = load_progress()
    assert (file.read_text(), progress.best(folder / "01.yaml").stars) == (newer, 3)
    assert "newer" in progress.notice


def test_sound_entries_of_a_damaged_file_are_used_and_the_file_is_kept(folder, file):
    level = folder / "01.yaml"
    file.write_text(damaged := json.dumps({"version": 1, "levels": {str(level): {"stars": 2}, "x": "?"}}))
    progress = load_progress()
    assert "damaged" in progress.notice
    progress.record(level, result(1))
    assert [path.read_text() for path in file.parent.glob("progress-damaged-*")] == [damaged]
    assert (load_progress().best(level).stars, load_progress().notice) == (2, None)


def test_a_result_that_could_not_be_saved_goes_with_the_next(folder, file, monkeypatch):
    def full_disk(*_):
        raise OSError(28, "No space left on device")

    progress = load_progress()
    with monkeypatch.context() as patch:
        patch.setattr(saving, "write_atomically", full_disk)
        with pytest.raises(OSError, match="No space"):
            progress.record(folder / "01.yaml", result(3))
    progress.record(folder / "no.yaml", result(1))
    assert load_progress().stars(read_pack(folder)) == 4


def spliced(text):
    pieces = st.sampled_from([*'{}[]:,-"&*!\n\0é9', "null", "NaN", "1e999", "true", "version: ", "9" * 5000])
    edits = st.tuples(st.integers(0, len(text)), st.integers(0, 12), st.lists(pieces, max_size=3))
    return edits.map(lambda edit: (text[: edit[0]] + "".join(edit[2]) + text[edit[0] + edit[1] :]).encode())


def test_any_pack_file_is_read_or_refused(folder):
    @settings(max_examples=200, derandomize=True, deadline=None)
    @given(spliced(PACK) | st.binary(max_size=40))
    def check(content):
        (folder / "missions.yaml").write_bytes(content)
        try:
            assert all(mission.path.parent == folder for mission in read_pack(folder).missions)
        except LevelError as error:
            refusals.append(error)

    refusals = []
    check()
    assert all(str(error).startswith(str(folder / "missions.yaml")) for error in refusals)


def test_any_progress_file_is_read_whole_or_kept(folder, file):
    sound = '{"version": 1, "levels": {"a": {"stars": 2, "score": 1.5, "plays": 3, "wins": 1}}}'

    @settings(max_examples=150, derandomize=True, deadline=None)
    @given(spliced(sound) | st.binary(max_size=40))
    def check(content):
        for old in file.parent.glob("progress*"):
            old.unlink()
        file.write_bytes(content)
        progress = load_progress()
        progress.record(folder / "01.yaml", result(1))
        assert load_progress().best(folder / "01.yaml").stars == 1
        if progress.notice:
            assert content in [path.read_bytes() for path in file.parent.glob("progress*")]
        else:
            assert json.loads(content)["levels"].keys() < json.loads(file.read_bytes())["levels"].keys()

    check()
