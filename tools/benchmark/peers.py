"""The peers that speeds are measured against. Each lives in a venv of its own, made on first use."""

import subprocess
import sys
import venv
from pathlib import Path

TORCH = "torch==2.13.0"
REQUIREMENTS = {
    "jaxmarl": ["jaxmarl==0.2.0"],
    "mushroomrl": ["mushroom-rl==1.10.1", TORCH],
    "lbforaging": ["lbforaging==2.0.0"],
    "mpe2": ["mpe2==1.2.0"],
    "stablebaselines3": ["stable-baselines3==2.9.2", TORCH],
    "openspiel": ["open-spiel==2.0.2"],
}


def python_of(peer: str, folder: Path) -> Path | None:
    """None if pip can't install it. Delete its `failed.log` to try again."""
    home, wanted = folder / peer, REQUIREMENTS[peer]
    python, receipt, log = home / "bin/python", home / "installed.txt", home / "failed.log"
    if not log.exists() and not (receipt.exists() and receipt.read_text().split() == wanted):
        print(f"Installing {' '.join(wanted)} in {home}", file=sys.stderr)
        if not python.exists():
            venv.create(home, with_pip=True)
        pip = subprocess.run([python, "-m", "pip", "install", *wanted], capture_output=True, text=True)
        if pip.returncode:
            log.write_text(pip.stdout + pip.stderr)
        else:
            receipt.write_text(" ".join(wanted))
    if log.exists():
        print(f"pip could not install {peer}. To try again, delete {log}", file=sys.stderr)
        return None
    return python
