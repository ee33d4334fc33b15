"""The editor in the real window, under Xvfb, worked with a real pointer."""

import json
import signal
import time

import pytest

from ogrefield.level import load_level
from tests.view.designer import Designer


def test_3v1_is_built_from_the_starter_saved_and_trained(display, ogrefield, tmp_path):
    ogrefield("new", "mine")
    path = tmp_path / "mine.yaml"
    starter = path.read_text("utf-8")
    with Designer(display, path) as game:
        game.wait_for("Every relation holds")
        game.select("red")
        x, y = game.wait_for("Count")
        game.drag((x + 45, y), (x + 53, y))
        game.wait_for("3 ogres")

        game.click("+ Group")
        game.name_it("horde")
        game.wait_for("horde is empty")
        game.click("Save")
        game.wait_for("Not saved")
        game.drag(game.box("red"), game.box("horde"))
        game.drag(game.box("horde"), game.box("match"))
        game.wait_for("Every relation holds")

        game.click("Remove")
        game.wait_until(lambda seen: "horde" not in seen["texts"])
        game.click("Undo")
        game.click("Close")
        game.wait_for("Save before leaving?")
        assert path.read_text("utf-8") == starter
        game.click("Save and leave")
        game.wait_for("Ogrefield")

    level = load_level(path)
    assert {name: ogre.count for name, ogre in level.ogres.items()} == {"red": 3, "blue": 1}
    groups = {name: (group.combine, set(group.members)) for name, group in level.groups.items()}
    assert groups == {"match": ("balance", {"horde", "blue"}), "horde": ("sum", {"red"})}
    comments = [line[line.index("#") :] for line in starter.splitlines() if "#" in line]
    assert [
        line[line.index("#") :] for line in path.read_text("utf-8").splitlines() if "#" in line
    ] == comments

    run = json.loads(ogrefield("train", path.name, "--json").stdout)["run"]
    result = json.loads(ogrefield("eval", run, "--json").stdout)
    assert result["groups"]["match"]["gap"] < 1
    assert result["pickups"] > 18


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_however_often_it_is_told_to_stop_it_closes_cleanly_and_keeps_unsaved_work(display, tmp_path, stop):
    (tmp_path / "mine.yaml").write_text("ogres: {a: {}}")
    with Designer(display, tmp_path / "mine.yaml", "--set", "title=Unsaved") as game:
        game.wait_for("Unsaved changes")
        while game.process.poll() is None:
            game.process.send_signal(stop)
            time.sleep(0.001)
        assert game.finish() == "Your unsaved changes are in mine-unsaved.yaml\n"
    assert load_level(tmp_path / "mine-unsaved.yaml").title == "Unsaved"
