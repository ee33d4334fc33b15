"""Spectators for a server that is about to start."""

import sys
import time
from contextlib import ExitStack
from pathlib import Path

from ogrefield.server.spectator import Spectator

NAP = 0.02  # seconds


def watch(count: int, address_file: str) -> int:
    """Joins once the file names the address. Returns how many episodes were trained before all had joined."""
    print("Waiting", file=sys.stderr)
    while not (address := Path(address_file).read_text()):
        time.sleep(NAP)
    with ExitStack() as lines:
        spectators = [lines.enter_context(Spectator(address)) for _ in range(count)]
        missed = spectators[-1].progress.episodes
        while not all(spectator.lost for spectator in spectators):
            time.sleep(NAP)
    return missed
