"""Launcher: `python main.py` is the same as `ogrefield`."""

from game.cli.app import main

if __name__ == "__main__":
    main()
