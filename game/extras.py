"""Libraries that only some features need, and which the user installs as extras."""

from importlib.util import find_spec

from game.errors import InputError

MODULES = {
    "cluster": ("distributed",),
    "deep": ("torch",),
    "env": ("pettingzoo", "gymnasium"),
    "onnx": ("torch", "onnx", "onnxscript"),
    "tensorboard": ("tensorboard",),
}


def require(extra: str, feature: str) -> None:
    """Call before importing the extra's libraries."""
    # Named outright: Ogrefield isn't on an index, so its own name could fetch a stranger's package.
    if missing := [module for module in MODULES[extra] if find_spec(module) is None]:
        raise InputError(f"{feature} needs {missing[0]}. Install it: pip install {' '.join(missing)}")
