"""`new`."""


def new() -> None:
    """Write a commented starter level."""
    raise NotImplementedError
