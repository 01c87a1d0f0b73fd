"""An HTTP client for a server on loopback, with a configurable loopback source address."""

import http.client
import json
import socket
import ssl
from dataclasses import dataclass, replace
from typing import Any

API = "/api/v1"
TIMEOUT_SECONDS = 55


class Failure(Exception):
    """The server did not do what its documentation says."""


def require(condition: object, message: str) -> None:
    if not condition:
        raise Failure(message)


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @staticmethod
    def of(response: http.client.HTTPResponse) -> "Reply":
        return Reply(response.status, response.headers, response.read())

    def expect(self, status: int, code: str | None = None) -> Any:
        require(self.status == status, f"expected {status}, got {self.status}: {self.body[:200]!r}")
        value = json.loads(self.body)
        require(code is None or value["code"] == code, f"expected {code}, got {self.body[:200]!r}")
        require(status != 429 or self.headers["Retry-After"], "a 429 without Retry-After")
        return value


@dataclass(frozen=True)
class Client:
    port: int
    source: str = "127.0.0.1"
    token: str | None = None
    tls: ssl.SSLContext | None = None

    def at(self, host_number: int) -> "Client":
        """Returns an anonymous client at another address, which has its own rate limits."""
        return replace(self, source=f"127.0.0.{host_number}", token=None)

    def signed_up(self) -> "Client":
        return replace(self, token=self.post("/players").expect(201)["token"])

    def connect(self) -> socket.socket:
        stream = socket.create_connection(("127.0.0.1", self.port), TIMEOUT_SECONDS, (self.source, 0))
        return self.tls.wrap_socket(stream, server_hostname="127.0.0.1") if self.tls else stream

    def head(self, method: str, path: str, headers: dict[str, str]) -> bytes:
        fields = {"Host": f"127.0.0.1:{self.port}", **headers}
        if self.token:
            fields["Authorization"] = f"Bearer {self.token}"
        lines = [f"{method} {path} HTTP/1.1", *(f"{name}: {value}" for name, value in fields.items())]
        return "\r\n".join([*lines, "", ""]).encode()

    def begin(
        self, method: str, path: str, body: bytes = b"", headers: dict[str, str] | None = None
    ) -> http.client.HTTPResponse:
        """Sends a request and reads the response's headers. The response then owns the connection."""
        with self.connect() as stream:
            stream.sendall(self.head(method, path, {"Content-Length": str(len(body)), **(headers or {})}) + body)
            response = http.client.HTTPResponse(stream)
            response.begin()
            return response

    def call(self, method: str, path: str, body: bytes = b"", headers: dict[str, str] | None = None) -> Reply:
        with self.begin(method, API + path, body, headers) as response:
            return Reply.of(response)

    def post(self, path: str, **fields: object) -> Reply:
        return self.call("POST", path, json.dumps(fields).encode())


def start_match(first: Client, second: Client, /, **settings: object) -> str:
    match_id: str = first.post("/matches", **settings).expect(201)["id"]
    second.post(f"/matches/{match_id}/join").expect(200)
    return match_id


def large_pgn() -> tuple[bytes, int]:
    """Returns a file just under the 5 MiB limit, and its number of games."""
    game = b'[Event "Club night"]\n\n1. e4 {' + b"A long note. " * 150 + b"} e5 2. Nf3 Nc6 1/2-1/2\n\n"
    games = 5 * 2**20 // len(game)
    return game * games, games
