"""Ten minutes of each of the soaks. They take their own censuses, and print their own tables."""

import subprocess
import sys

from tools.benchmark.bench import Bench
from tools.benchmark.process import MeasurementError


def soak(bench: Bench) -> None:
    print(flush=True)
    if subprocess.run([sys.executable, "-m", "tools.soak"], cwd=bench.folder, env=bench.variables).returncode:
        raise MeasurementError("tools.soak gives the reason on standard error.")
