"""Libraries that only some features need, and which the user installs as extras."""

import sys
from importlib.util import find_spec

from ogrefield.command_lines import command_line
from ogrefield.errors import InputError

MODULES = {
    "cluster": ("distributed",),
    "deep": ("torch",),
    "env": ("pettingzoo", "gymnasium"),
    "onnx": ("torch", "onnx", "onnxscript"),
    "tensorboard": ("tensorboard",),
    "video": ("imageio_ffmpeg",),
}


def require(extra: str, feature: str) -> None:
    """Call before importing the extra's libraries."""
    # Named outright: Ogrefield isn't on an index, so its own name could fetch a stranger's package.
    if missing := [module for module in MODULES[extra] if find_spec(module) is None]:
        packages = [module.replace("_", "-") for module in missing]
        # This Python's own pip, which after ./run is not the one on the path.
        command = command_line(sys.executable, "-m", "pip", "install", *packages)
        raise InputError(f"{feature} needs {packages[0]}. Install it: {command}")
