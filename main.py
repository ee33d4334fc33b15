"""Launcher: `python main.py` is the same as `ogrefield`, and runs this checkout's code."""

import sys
from pathlib import Path

sys.path[:0] = [str(Path(__file__).resolve().parent / folder) for folder in ("game", "ai")]

if __name__ == "__main__":
    from ogrefield.cli.main import main

    main()
