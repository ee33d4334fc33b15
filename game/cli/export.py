"""`export`."""


def export() -> None:
    """Write a network brain as ONNX."""
    raise NotImplementedError
