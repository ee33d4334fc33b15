"""`./run`, with stand-ins for the Pythons that it may find."""

import os
import shutil
import subprocess
import sys

import pytest

from ogrefield.paths import CHECKOUT

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="./run is for Linux and macOS")

# It answers questions as that version would, and notes a request for a venv.
STAND_IN = """#!/bin/sh
[ "$1" = -c ] && exec {real} -c "import platform, sys, sysconfig
sysconfig.get_config_vars(); sys.version_info = {version}
$2"
echo "${{0##*/}}" > {chosen}
exit 1
"""


@pytest.mark.parametrize(
    ("versions", "chosen", "warns"),
    [
        ({"python3": (3, 15), "python3.12": (3, 12)}, "python3.12", False),
        ({"python3": (3, 11), "python3.14": (3, 14)}, "python3", False),
        ({"python3": (3, 10), "python": (3, 15)}, "python", True),
    ],
)
def test_it_prefers_a_python_that_has_wheels(tmp_path, versions, chosen, warns):
    shutil.copy(CHECKOUT / "run", tmp_path)
    (tmp_path / "dirname").symlink_to(shutil.which("dirname"))
    for name, version in versions.items():
        (tmp_path / name).write_text(
            STAND_IN.format(real=sys.executable, version=version, chosen=tmp_path / "chosen")
        )
        (tmp_path / name).chmod(0o755)
    environment = os.environ | {"PATH": str(tmp_path), "PYTHON": ""}
    said = subprocess.run([tmp_path / "run"], env=environment, capture_output=True, text=True).stderr
    assert ((tmp_path / "chosen").read_text().strip(), "may lack" in said) == (chosen, warns)


def test_a_checkout_on_windows_keeps_its_line_feeds(tmp_path):
    for name in ("run", ".gitattributes"):
        shutil.copy(CHECKOUT / name, tmp_path)
    git = ["git", "-c", "core.autocrlf=true"]
    for command in ("init -q", "add .", "checkout-index --prefix=out/ run"):
        subprocess.run([*git, *command.split()], cwd=tmp_path, check=True, capture_output=True)
    assert b"\r" not in (tmp_path / "out" / "run").read_bytes()
