"""Inspects a running server over HTTP and through its SQLite file, and keeps it under load."""

import json
import sqlite3
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from comparison import harness

DATABASE = "boardhall.db"


class Client:
    def __init__(self, server: harness.Server) -> None:
        self.connection = HTTPConnection(urlsplit(server.url).netloc, timeout=30)

    def send(self, path: str, body: object = None, token: str | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        self.connection.request(method, f"/api/v1{path}", text, headers)
        reply = self.connection.getresponse()
        content = reply.read()
        if reply.status >= 300:
            raise harness.BenchError(f"{method} {path} answered {reply.status}: {content.decode()}")
        return content

    def call(self, path: str, body: object = None, token: str | None = None) -> Any:
        return json.loads(self.send(path, body, token))


def query(folder: Path, sql: str) -> Any:
    """Returns the first column of the first row."""
    with closing(sqlite3.connect(f"file:{folder / DATABASE}?mode=ro", uri=True)) as database:
        return database.execute(sql).fetchone()[0]


@contextmanager
def background_load(
    server: harness.Server, flags: Sequence[str], *, must_survive: bool = True
) -> Iterator[subprocess.Popen[bytes]]:
    """Keeps a load on the server, from when everyone is seated until the block ends."""
    log = server.log.with_suffix(".load")
    with log.open("wb") as errors:
        generator = subprocess.Popen(harness.generator_command(server, flags), stdout=subprocess.PIPE, stderr=errors)
    try:
        while "measuring" not in log.read_text():
            try:
                generator.wait(0.1)
            except subprocess.TimeoutExpired:
                continue
            raise harness.BenchError(f"the generator failed: {log.read_text()[-500:]}")
        yield generator
        if must_survive and generator.poll():
            raise harness.BenchError(f"the generator failed: {log.read_text()[-500:]}")
    finally:
        generator.kill()
        generator.wait()
