"""Installing Ogrefield takes no name that a user's own project might have."""

import subprocess
import sys
import tomllib
from pathlib import Path, PurePosixPath

ROOT = Path(__file__).resolve().parent.parent
PROGRAM = """
import ai, game.rules
from ogrefield import load_level
from ogrefield_ai import Group
print(ai.OWNER, game.rules.OWNER, load_level("3v1").ogre_count, Group("sum", ["a"]).combine)
"""


def test_the_wheel_installs_two_packages_and_nothing_beside_them():
    wheel = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["hatch"]["build"]["targets"]["wheel"]
    installed = {PurePosixPath(package).name for package in wheel["packages"]}
    installed |= {PurePosixPath(place).parts[0] for place in wheel["force-include"].values()}
    assert installed == {"ogrefield", "ogrefield_ai"}
    # An editable install puts the folders that hold them on the path.
    beside = {path.name for folder in ("ai", "game") for path in (ROOT / folder).iterdir()}
    assert beside - {"__pycache__"} == installed


def test_it_imports_beside_a_users_own_game_folder_and_ai_file(tmp_path):
    (tmp_path / "game").mkdir()
    for name in ("ai.py", "game/rules.py"):
        (tmp_path / name).write_text("OWNER = 'mine'")
    (tmp_path / "program.py").write_text(PROGRAM)
    said = subprocess.check_output([sys.executable, "program.py"], cwd=tmp_path, text=True)
    assert said.split() == ["mine", "mine", "4", "sum"]
