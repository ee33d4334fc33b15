"""The yardstick: `target`, a world of PufferLib's in C. It is fetched and built on first use."""

import os
import subprocess
import sys
import tempfile
import venv
from pathlib import Path

from tools.benchmark.process import MeasurementError

REQUIREMENT = "pufferlib==3.0.0"
DRIVER = Path(__file__).with_suffix(".c")


def build_yardstick(folder: Path) -> Path:
    """The program, which prints its speed. `-O2` is what PufferLib's own build uses."""
    rules, program = folder / "rules.h", folder / "yardstick"
    if not rules.exists():
        source = _fetch_source()
        folder.mkdir(parents=True, exist_ok=True)
        rules.write_text(source[: source.index("void c_render")].replace('#include "raylib.h"', ""))
    try:
        subprocess.run(["cc", "-O2", f"-I{folder}", DRIVER, "-o", program, "-lm"], check=True)
    except (OSError, subprocess.CalledProcessError) as error:
        raise MeasurementError(f"The yardstick needs a C compiler, as `cc`: {error}") from None
    return program


def _fetch_source() -> str:
    """Its build would download raylib. In a venv with no setuptools, pip unpacks it and gets no further."""
    print(f"Fetching {REQUIREMENT}", file=sys.stderr)
    with tempfile.TemporaryDirectory() as folder:
        venv.create(folder)
        pip = [sys.executable, "-m", "pip", "--python", f"{folder}/bin/python", "download", REQUIREMENT]
        done = subprocess.run(
            [*pip, "--no-deps", "--no-build-isolation", "--no-clean"],
            cwd=folder,
            env=os.environ | {"TMPDIR": folder},
            capture_output=True,
            text=True,
        )
        for path in Path(folder).glob("pip-*/*/pufferlib/ocean/target/target.h"):
            return path.read_text()
    raise MeasurementError(f"pip could not fetch {REQUIREMENT}:\n{done.stderr}")
