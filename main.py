"""Launcher: `python main.py` is the same as `ogrefield`."""

from game.cli.main import main

if __name__ == "__main__":
    main()
