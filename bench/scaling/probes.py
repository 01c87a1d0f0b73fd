"""Looking at a server from outside: over HTTP, and in its SQLite file."""

import json
import sqlite3
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from http.client import HTTPConnection
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from comparison import rig

DATABASE = "boardhall.db"


class Client:
    def __init__(self, server: rig.Server) -> None:
        self.connection = HTTPConnection(urlsplit(server.url).netloc, timeout=30)

    def send(self, path: str, body: object = None, token: str | None = None) -> bytes:
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method, text = ("GET", None) if body is None else ("POST", json.dumps(body))
        self.connection.request(method, f"/api/v1{path}", text, headers)
        reply = self.connection.getresponse()
        content = reply.read()
        if reply.status >= 300:
            raise rig.BenchError(f"{method} {path} answered {reply.status}: {content.decode()}")
        return content

    def ask(self, path: str, body: object = None, token: str | None = None) -> Any:
        return json.loads(self.send(path, body, token))


def query(folder: Path, sql: str) -> Any:
    """The first column of the first row."""
    with closing(sqlite3.connect(f"file:{folder / DATABASE}?mode=ro", uri=True)) as database:
        return database.execute(sql).fetchone()[0]


@contextmanager
def playing(server: rig.Server, flags: Sequence[str], *, must_last: bool = True) -> Iterator[subprocess.Popen[bytes]]:
    """Keeps a load on the server, from when everyone is seated until the block ends."""
    log = server.log.with_suffix(".load")
    with log.open("wb") as errors:
        generator = subprocess.Popen(rig.generator_command(server, flags), stdout=subprocess.PIPE, stderr=errors)
    try:
        while "measuring" not in log.read_text():
            try:
                generator.wait(0.1)
            except subprocess.TimeoutExpired:
                continue
            raise rig.BenchError(f"the generator failed: {log.read_text()[-500:]}")
        yield generator
        if must_last and generator.poll():
            raise rig.BenchError(f"the generator failed: {log.read_text()[-500:]}")
    finally:
        generator.kill()
        generator.wait()
