"""`watch`."""


def watch() -> None:
    """Watch trained ogres in 3D."""
    raise NotImplementedError
