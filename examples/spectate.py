"""Follow a running `ogrefield serve` for a second, with no window. Takes its address."""

import sys
import time

from ogrefield.server.spectator import Spectator

with Spectator(sys.argv[1] if len(sys.argv) > 1 else "127.0.0.1") as spectator:
    print(spectator.level.title)
    for _ in range(4):
        time.sleep(0.25)
        spectator.advance()
        progress, scores = spectator.progress, spectator.snapshot().scores
        print(f"{progress.episodes:,} episodes, {progress.curve.pickups[-1]:.1f} pickups; on show: {scores}")
