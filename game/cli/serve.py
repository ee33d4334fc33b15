"""`serve`."""


def serve() -> None:
    """Train headless, for spectators to attach to."""
    raise NotImplementedError
