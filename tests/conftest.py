"""The whole test run shares one scratch cache, so that it compiles once and leaves the user's own alone."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

ROOT = Path(__file__).resolve().parent.parent

# Set before any test module is imported, since the compiler reads its folder on import.
_SCRATCH = tempfile.TemporaryDirectory(prefix="ogrefield-tests-")
os.environ.setdefault("OGREFIELD_CACHE", str(Path(_SCRATCH.name, "cache")))
os.environ["PYTHONPATH"] = os.pathsep.join(str(ROOT / folder) for folder in ("", "game", "ai"))
os.environ["OGREFIELD_SETTINGS"] = str(Path(_SCRATCH.name, "settings"))

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_unconfigure():
    _SCRATCH.cleanup()


@pytest.fixture
def ogrefield(tmp_path):
    """Runs the real command in a scratch folder, and checks its exit status."""

    def run(*arguments, status=0, **options):
        command = [sys.executable, str(ROOT / "main.py"), *map(str, arguments)]
        done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=300, **options)
        assert done.returncode == status, done.stderr
        assert "Traceback" not in done.stderr
        return done

    return run
