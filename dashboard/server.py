"""Listening: the addresses, the port, the token, and the server itself."""

import errno
import os
import socket
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from ipaddress import IPv4Address, IPv4Network
from typing import NamedTuple

import ifaddr
import uvicorn

from weakspot.app.access_token import access_token
from weakspot.dashboard.app import create_app
from weakspot.home.errors import Refusal

LOOPBACK = "127.0.0.1"
USUAL_PORT = 8741

_PORTS_TRIED = 10
# The likeliest to be the Wi-Fi first, since containers use the last.
_PRIVATE = [*map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12"))]


class Listening(NamedTuple):
    sockets: list[socket.socket]
    token: str
    server: uvicorn.Server

    @property
    def addresses(self) -> list[str]:
        """A browser sends no server what follows the `#`, so the token is in no log."""
        return ["http://{}:{}/#token={}".format(*one.getsockname(), self.token) for one in self.sockets]

    def run(self) -> None:
        self.server.run(self.sockets)


@contextmanager
def listening(
    port: int | None, others: Sequence[str] = (), *, new_token: bool = False
) -> Iterator[Listening]:
    """On loopback, and on any other addresses of this machine. Requests wait until it is `run`."""
    with ExitStack() as stack:
        sockets = [stack.enter_context(_first_socket(port))]
        sockets += [stack.enter_context(_socket(other, sockets[0].getsockname()[1])) for other in others]
        token = access_token(is_new=new_token)
        config = uvicorn.Config(
            create_app(token, {LOOPBACK, "localhost", *others}),
            lifespan="off",
            http="h11",
            ws="none",
            log_config=None,
            access_log=False,
            server_header=False,
            proxy_headers=False,
            timeout_keep_alive=120,
            timeout_graceful_shutdown=3,
        )
        yield Listening(sockets, token, uvicorn.Server(config))


def network_addresses() -> list[str]:
    """This machine's own, on private networks alone."""
    own = [
        IPv4Address(one.ip) for card in ifaddr.get_adapters() for one in card.ips if isinstance(one.ip, str)
    ]
    if found := [str(address) for network in _PRIVATE for address in own if address in network]:
        return list(dict.fromkeys(found))
    raise Refusal("no-network", "this machine is on no private network; join the Wi-Fi that the phone is on")


def _first_socket(port: int | None) -> socket.socket:
    for usual in range(USUAL_PORT, USUAL_PORT + _PORTS_TRIED) if port is None else ():
        with suppress(Refusal):
            return _socket(LOOPBACK, usual)
    return _socket(LOOPBACK, port or 0)


def _socket(address: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((address, port))
    except OSError as error:
        is_taken = error.errno == errno.EADDRINUSE
        cause = "another program is using it" if is_taken else os.strerror(error.errno or 0).lower()
        raise Refusal(
            "no-port", f"{address}:{port}: can't listen here ({cause}); give another --port"
        ) from None
    # Connections inherit this. Without it, each reply's body waits 40 ms behind its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
