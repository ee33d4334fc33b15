"""The editor's decisions, with nothing drawn."""

import pytest

from ogrefield.level import find_level, load_level, parse_level
from ogrefield.level.editing import changes
from ogrefield.level.editing.edit_session import EditSession
from ogrefield.view.editor.dropping import drop_for
from ogrefield.view.editor.editor_state import EditorState
from ogrefield.view.editor.save_prompts import SavePrompts
from ogrefield.view.editor.viewport import READABLE, Viewport
from ogrefield.view.widgets import theme
from ogrefield.view.widgets.rect import Rect

ORIGINAL = find_level("3v1").read_text("utf-8")
THEIRS = ORIGINAL.replace("Three against one", "Theirs")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mine.yaml").write_text(ORIGINAL, "utf-8")
    return tmp_path / "mine.yaml"


@pytest.fixture
def state(path):
    return EditorState(EditSession(path))


def members(state):
    return {name: list(group.members) for name, group in state.level.groups.items()}


@pytest.mark.parametrize(
    ("drop", "words", "outcome"),
    [
        (("loner", "horde", False), "Into horde", {"horde": ["grunt", "loner"], "match": ["horde"]}),
        (
            ("loner", "horde", True),
            "Also in horde",
            {"horde": ["grunt", "loner"], "match": ["horde", "loner"]},
        ),
        (("loner", None, False), "Out of match", {"horde": ["grunt"], "match": ["horde"]}),
        (
            ("grunt", "loner", False),
            "Team up with loner",
            {"horde": [], "match": ["horde", "team1"], "team1": ["loner", "grunt"]},
        ),
        (("match", "horde", False), "Into horde", {"horde": ["grunt"], "match": ["horde", "loner"]}),
    ],
)
def test_dropping(state, drop, words, outcome):
    offered = drop_for(state, *drop)
    offered.action()
    assert (offered.words, members(state)) == (words, outcome)
    assert (state.news is not None) == (drop[0] == "match")  # a cycle is refused, with a reason


def test_an_outside_edit_is_followed_while_nothing_is_unsaved(state, path):
    prompts = SavePrompts(state)
    path.write_text("ogres: [", "utf-8")
    prompts.watch_file(1)
    assert (state.level.title, state.news[1]) == ("Three against one", theme.BAD)
    path.write_text(THEIRS, "utf-8")
    prompts.watch_file(1)
    assert state.level.title == "Theirs"


@pytest.mark.parametrize(
    ("answer", "titles"),
    [("Overwrite", ["Ours"]), ("Save a copy", ["Ours", "Theirs"]), ("Load theirs", ["Theirs"])],
)
def test_saving_over_an_outside_edit_asks_first(state, path, answer, titles):
    prompts = SavePrompts(state)
    state.change(changes.set_setting, "title", "Ours")
    path.write_text(THEIRS, "utf-8")
    prompts.watch_file(1)
    prompts.save()
    assert (state.level.title, path.read_text("utf-8")) == ("Ours", THEIRS)
    prompts.question.answers[answer]()
    assert sorted(load_level(file).title for file in path.parent.iterdir()) == titles


def test_leaving_waits_for_a_save_that_works(state, path):
    prompts, left = SavePrompts(state), []
    state.add_ogre()
    path.chmod(0o444)
    prompts.leave(lambda: left.append(True))
    prompts.question.answers["Save and leave"]()
    assert (left, prompts.at_risk, state.news[1]) == ([], True, theme.BAD)
    prompts.question.answers["Discard"]()
    prompts.rescue()
    assert (left, list(path.parent.iterdir()), path.read_text("utf-8")) == ([True], [path], ORIGINAL)


def test_work_is_rescued_when_nobody_can_be_asked(state, path):
    state.add_ogre()
    SavePrompts(state).rescue()
    assert "ogre1" in load_level(path.with_stem("mine-unsaved")).ogres


def test_fifty_groups_fit_the_frame_and_any_can_be_brought_close():
    ogres = ", ".join(f"o{index}: {{}}" for index in range(49))
    teams = "".join(f"  t{index}: {{combine: sum, members: [o{index}]}}\n" for index in range(49))
    names = ", ".join(f"t{index}" for index in range(49))
    level = parse_level(
        f"ogres: {{{ogres}}}\ngroups:\n{teams}  all: {{combine: balance, members: [{names}]}}"
    )
    view, frame = Viewport(), Rect(0, 0, 520, 250)
    view.follow(level, frame, 9)
    assert all(frame.holds(box.centre) for box in map(view.box, [*level.groups, *level.ogres]))
    view.reveal("t48", frame)
    view.follow(level, frame, 9)
    assert (view.box("t48").centre, view.zoom >= READABLE) == (pytest.approx(frame.centre), True)
    before = view.box("t47").centre
    view.zoom_at((before[0] - frame.centre[0], before[1] - frame.centre[1]), 2)
    view.follow(level, frame, 9)
    assert view.box("t47").centre == pytest.approx(before)
