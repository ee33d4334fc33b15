"""Where a server listens, and who may join it."""

import errno
import ipaddress
import re
import socket
from typing import NamedTuple, Self
from urllib.parse import urlsplit

from ogrefield.errors import InputError

LOOPBACK = "127.0.0.1"
PORT = 8642
TOKEN = re.compile(r"[!-~]{12,200}")  # what an HTTP header can carry


class Address(NamedTuple):
    host: str = LOOPBACK
    port: int = PORT

    @classmethod
    def parse(cls, text: str) -> Self:
        """HOST, HOST:PORT, or a port alone for this computer."""
        try:
            parts = urlsplit(
                f"//{LOOPBACK}:{text}" if text.isdecimal() else f"//{text.removeprefix('ws://')}"
            )
            if parts.hostname and parts.username is None and parts.path in ("", "/") and parts.port != 0:
                parts.hostname.encode("idna")
                return cls(parts.hostname, parts.port or PORT)
        except ValueError:
            pass
        raise InputError(f"`{text}` is not an address. Write it as HOST:PORT, such as {cls()}.")

    @property
    def is_loopback(self) -> bool:
        """Judged by the text alone: what a name resolves to can change."""
        try:
            return ipaddress.ip_address(self.host).is_loopback
        except ValueError:
            return self.host.lower() == "localhost"

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


def check_token(token: str | None) -> None:
    if token is not None and not TOKEN.fullmatch(token):
        raise InputError("A token is 12 to 200 ASCII letters, digits or punctuation marks, with no spaces.")


def authorisation(token: str) -> str:
    return f"Bearer {token}"


def listen(address: Address, token: str | None) -> socket.socket:
    check_token(token)
    if token is None and not address.is_loopback:
        raise InputError(
            f"Other computers could reach {address}, so it needs a token. "
            "Add --token SECRET or set OGREFIELD_TOKEN, or leave --host out."
        )
    try:
        return socket.create_server(
            address, family=socket.AF_INET6 if ":" in address.host else socket.AF_INET
        )
    except (OSError, TypeError) as error:  # the second is for a host that is no name at all
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            raise InputError(
                f"Port {address.port} is taken. Use another --port, or --port 0 for any that is free."
            ) from None
        raise InputError(f"Can't listen on {address}. Check --host and --port: {error}") from None
