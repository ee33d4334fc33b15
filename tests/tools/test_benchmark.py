import importlib
import sys

import pytest

from ogrefield.level import LevelError, parse_level
from tools.benchmark.levels import LEARNERS, MAPS, SHAPES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The benchmark reads /proc.")
PROBES = ("audience", "learner", "library", "maps", "waits", "window")

# Fills so many MB, runs a child that fills the rest of the list, and frees them well before it ends.
HOARD = """
import subprocess, sys, time
script, megabytes, *rest = sys.argv
hoard = b"x" * (int(megabytes) << 20)
if rest:
    subprocess.run([sys.executable, script, *rest])
del hoard
time.sleep(0.5)
"""


def depth(level, name):
    return (
        1 + max(depth(level, member) for member in level.groups[name].members) if name in level.groups else 0
    )


def test_its_levels_have_the_sizes_that_their_names_claim():
    levels = {shape.name: parse_level(shape.text()) for shape in SHAPES}
    assert {
        name: (level.ogre_count, len(level.groups), max(depth(level, group) for group in level.groups))
        for name, level in levels.items()
    } == {
        "2 in two teams": (2, 3, 2),
        "6 in two teams": (6, 3, 2),
        "100 in two teams": (100, 3, 2),
        "1,000 in two teams": (1000, 3, 2),
        "10,000 in two teams": (10_000, 3, 2),
        "99 under 32 levels": (99, 32, 32),
        "1,000 in one group": (1000, 1, 1),
        "1,000 in 1,000 teams": (1000, 1001, 2),
    }


def test_its_maps_load_with_as_many_ogres_as_they_claim():
    for each in MAPS:
        level = parse_level(each.text())
        assert (level.ogre_count, level.tile_map.walkable.shape) == (each.ogres, (each.rows, each.columns))


def test_its_learners_cover_every_value_function():
    learners = [parse_level(SHAPES[0].text(), "level", settings).learning for settings in LEARNERS.values()]
    assert [one.values for one in learners] == ["table", "tiles", "network", "network", "deep"]


@pytest.mark.parametrize("module", ["__main__", *(f"probes.{name}" for name in PROBES)])
def test_all_that_it_imports_from_the_game_exists(module):
    assert importlib.import_module(f"tools.benchmark.{module}").__doc__


@pytest.mark.parametrize("hoards", [[0], [100, 200]])
def test_peak_memory_is_the_whole_familys_and_none_of_ours(hoards, tmp_path):
    from tools.benchmark.process import CORES, Child

    (tmp_path / "hoard.py").write_text(HOARD)
    with Child([sys.executable, "hoard.py", *hoards], tmp_path, cores=CORES) as child:
        interpreters = child.finish().megabytes - sum(hoards)
    assert 3 < interpreters / len(hoards) < 25


def test_it_finds_the_levels_that_are_past_the_limits():
    from tools.benchmark.parts.refusals import past_the_limits

    text, words = past_the_limits()["depth"]
    with pytest.raises(LevelError, match=words):
        parse_level(text)


def test_a_command_that_fails_gives_no_figure(tmp_path):
    from tools.benchmark.process import Child, MeasurementError

    with Child([sys.executable, "-c", "exit('broken')"], tmp_path) as child:
        with pytest.raises(MeasurementError, match="never said `Training`"):
            child.wait_for("Training")
        with pytest.raises(MeasurementError, match="status 1:\nbroken"):
            child.finish()
