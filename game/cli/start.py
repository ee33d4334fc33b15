"""`ogrefield` with no command."""


def open_game() -> None:
    raise NotImplementedError
