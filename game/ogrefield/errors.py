"""The one kind of error that is the user's to mend."""

# Exit statuses.
BAD_INPUT = 2
INTERRUPTED = 130


class InputError(Exception):
    """Bad input. The message says what to do about it; commands print it as plain text and exit with 2."""


def printable(text: str) -> str:
    """Users' text, with control characters spelt out so that it can't drive a terminal."""
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)
