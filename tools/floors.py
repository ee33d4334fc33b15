"""Runs tests against the oldest version of each library that pyproject.toml allows.

Usage: python -m tools.floors [--folder DIR] [--without EXTRA]... [PYTEST'S ARGUMENTS]
"""

import argparse
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Collection
from pathlib import Path
from typing import Any

from ogrefield.paths import CHECKOUT


def project() -> dict[str, Any]:
    return tomllib.loads((CHECKOUT / "pyproject.toml").read_text("utf-8"))["project"]


def name_of(requirement: str) -> str:
    return re.split(r"[^\w.-]", requirement, maxsplit=1)[0]


def at_floors(without: Collection[str] = ()) -> list[str]:
    """What users install, each pinned to its floor. Libraries that those bring with them are left free."""
    extras = project()["optional-dependencies"]
    wanted = [one for name, some in extras.items() if name not in (*without, "dev") for one in some]
    ours = [one for one in project()["dependencies"] + wanted if name_of(one) != "ogrefield"]
    return [one.replace(">=", "==") for one in ours]


def tools_for_tests(with_torch: bool) -> list[str]:
    left_out = {"ogrefield", "torch", "ruff", "mypy", "import-linter"}
    left_out |= set() if with_torch else {"stable-baselines3"}
    return [one for one in project()["optional-dependencies"]["dev"] if name_of(one) not in left_out]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, allow_abbrev=False)
    parser.add_argument("--folder", type=Path, default=Path(tempfile.gettempdir(), "ogrefield-floors"))
    parser.add_argument("--without", action="append", default=[], help="an extra to leave out, such as deep")
    options, for_pytest = parser.parse_known_args()
    floors = at_floors(options.without)
    print("Testing with", *floors, flush=True)
    python = options.folder / ("Scripts" if sys.platform == "win32" else "bin") / "python"
    subprocess.run([sys.executable, "-m", "venv", options.folder], check=True)
    tools = tools_for_tests("deep" not in options.without)
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--no-compile", *floors, *tools], check=True)
    skipping = ["-p", "tools.skip_absent"] if options.without else []
    return subprocess.run([python, "-m", "pytest", *skipping, *for_pytest], cwd=CHECKOUT).returncode


if __name__ == "__main__":
    sys.exit(main())
