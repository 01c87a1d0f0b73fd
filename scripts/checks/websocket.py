"""A minimal WebSocket client. Unlike a library's, it reads only when told to."""

import base64
import json
import os
import struct
from typing import Any

from .client import API, Client, require

CONTINUATION, TEXT, CLOSE, PING, PONG = 0, 1, 8, 9, 10


def frame_bytes(opcode: int, payload: bytes, is_last: bool = True) -> bytes:
    size = len(payload)
    length = bytes([0x80 | size]) if size < 126 else struct.pack("!BH", 0x80 | 126, size)
    # A mask of zeros leaves the payload as it is.
    return bytes([0x80 * is_last | opcode]) + length + bytes(4) + payload


class Closed(Exception):
    def __init__(self, code: int | None) -> None:
        super().__init__(f"the socket closed with {code}")
        self.code = code


class WebSocket:
    def __init__(self, client: Client, origin: str | None = None) -> None:
        headers = {
            "Connection": "Upgrade",
            "Upgrade": "websocket",
            "Sec-WebSocket-Version": "13",
            "Sec-WebSocket-Key": base64.b64encode(os.urandom(16)).decode(),
            **({"Origin": origin} if origin else {}),
        }
        self.stream = client.connect()
        self.stream.sendall(client.head("GET", f"{API}/ws", headers))
        self._input = self.stream.makefile("rb")
        status = self._input.readline()
        require(b" 101 " in status, f"the upgrade got {status!r}")
        while self._input.readline().strip():
            pass

    def __enter__(self) -> "WebSocket":
        return self

    def __exit__(self, *_: object) -> None:
        self._input.close()
        self.stream.close()

    def send(self, **frame: object) -> None:
        self._write(TEXT, json.dumps(frame).encode())

    def request(self, **frame: object) -> str:
        """Sends a frame, and returns "ok" or the error's code."""
        self.send(id=1, **frame)
        return str(self.wait_for("ok", "error").get("code", "ok"))

    def wait_for(self, *types: str) -> Any:
        """Returns the next frame of one of these types."""
        while True:
            opcode, payload = self._read_frame()
            if opcode == CLOSE:
                raise Closed(int.from_bytes(payload[:2], "big"))
            if opcode == PING:
                self._write(PONG, payload)
            if opcode == TEXT and (frame := json.loads(payload))["type"] in types:
                return frame

    def close_code(self) -> int | None:
        """Reads until the socket closes, and returns the close code."""
        try:
            while True:
                self.wait_for()
        except Closed as closed:
            return closed.code

    def _write(self, opcode: int, payload: bytes) -> None:
        self.stream.sendall(frame_bytes(opcode, payload))

    def _read_frame(self) -> tuple[int, bytes]:
        first, length = self._read(2)
        if length >= 126:
            length = int.from_bytes(self._read(2 if length == 126 else 8), "big")
        return first & 0x0F, self._read(length)

    def _read(self, count: int) -> bytes:
        data = self._input.read(count)
        if len(data) < count:
            raise Closed(None)
        return data
