"""Sends the same bytes on many connections, as fast as the server takes them, for a fixed time."""

import selectors
import socket
import time
from collections.abc import Sequence
from contextlib import ExitStack

from .client import Client, require

SECONDS = 6
SEND_BYTES = 16 * 1024


def flood(streams: Sequence[tuple[socket.socket, bytes]]) -> str:
    """Reads and drops whatever comes back. A connection with nothing to send only reads."""
    sent = received = 0
    end = time.monotonic() + SECONDS
    with selectors.DefaultSelector() as selector:
        for stream, message in streams:
            stream.setblocking(False)
            stream.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, SEND_BYTES)
            events = selectors.EVENT_READ | (selectors.EVENT_WRITE if message else 0)
            selector.register(stream, events, (message * (1 + SEND_BYTES // (len(message) + 1)), bytearray()))
        while time.monotonic() < end:
            for key, events in selector.select(0.1):
                assert isinstance(key.fileobj, socket.socket)
                batch, unsent = key.data
                try:
                    if events & selectors.EVENT_READ:
                        received += len(data := key.fileobj.recv(2**18))
                        if not data:
                            raise ConnectionResetError
                    if events & selectors.EVENT_WRITE:
                        unsent += b"" if unsent else batch
                        sent += (count := key.fileobj.send(unsent))
                        del unsent[:count]
                except ConnectionError:
                    selector.unregister(key.fileobj)
    require(sent + received > 0, "nothing was sent or received")
    return f"{len(streams)} connections sent {sent / 2**20:.0f} MiB and read {received / 2**20:.0f} MiB"


def request_bytes(client: Client, method: str, path: str, body: bytes = b"") -> bytes:
    return client.head(method, path, {"Content-Length": str(len(body)), "Accept-Encoding": "gzip"}) + body


def flood_http(client: Client, requests: Sequence[bytes], connections: int = 1_000) -> str:
    with ExitStack() as stack:
        streams = [stack.enter_context(client.connect()) for _ in range(connections)]
        return flood([(stream, requests[index % len(requests)]) for index, stream in enumerate(streams)])


def leave_unread(client: Client, request: bytes, connections: int) -> str:
    """Asks for far more than the kernel will buffer, and reads none of it."""
    with ExitStack() as stack:
        for _ in range(connections):
            stream = stack.enter_context(client.connect())
            stream.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
            stream.sendall(request * 50)
        time.sleep(2 * SECONDS)
    return f"{connections} connections left 50 replies each unread"
