"""`play`."""


def play() -> None:
    """Play against trained ogres."""
    raise NotImplementedError
