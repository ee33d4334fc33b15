"""`sweep`."""


def sweep() -> None:
    """Run a grid of levels, settings and seeds."""
    raise NotImplementedError
