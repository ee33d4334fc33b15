"""`edit`."""


def edit() -> None:
    """Edit a hierarchy beside the live match."""
    raise NotImplementedError
