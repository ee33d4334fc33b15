"""Commands for the user to copy, quoted as the user's own shell needs."""

import re
import shlex
import sys

PLAIN_ON_WINDOWS = re.compile(r"[\w.:\\/=+~-]+")


def command_line(*words: object) -> str:
    if sys.platform != "win32":
        return shlex.join(map(str, words))
    # Double quotes suit both cmd and PowerShell. list2cmdline would leave & and brackets bare.
    return " ".join(word if PLAIN_ON_WINDOWS.fullmatch(word) else f'"{word}"' for word in map(str, words))
