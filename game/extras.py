"""Libraries that only some features need, and which the user installs as extras."""

from importlib.util import find_spec

from game.errors import InputError

MODULES = {
    "deep": ("torch",),
    "env": ("pettingzoo", "gymnasium"),
    "onnx": ("torch", "onnx", "onnxscript"),
    "tensorboard": ("tensorboard",),
}


def require(extra: str, feature: str) -> None:
    """Call before importing the extra's libraries."""
    for module in MODULES[extra]:
        if find_spec(module) is None:
            raise InputError(f'{feature} needs {module}. Install it: pip install "ogrefield[{extra}]"')
