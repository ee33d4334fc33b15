"""The peers that speeds are measured against. They live in a venv of their own, made on first use."""

import subprocess
import sys
import venv
from pathlib import Path

from game.paths import cache_folder

PACKAGES = ("jaxmarl==0.2.0",)


def jaxmarl_steps_per_second(folder: Path | None = None) -> float:
    folder = folder or cache_folder() / "peers"
    python = folder / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if not python.exists():
        print(f"Installing {', '.join(PACKAGES)} in {folder}", file=sys.stderr)
        venv.create(folder, with_pip=True)
    subprocess.run([python, "-m", "pip", "install", "--quiet", *PACKAGES], check=True, capture_output=True)
    script = Path(__file__).with_name("peer_jaxmarl.py")
    return float(subprocess.run([python, script], check=True, capture_output=True).stdout.split()[-1])
