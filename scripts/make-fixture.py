#!/usr/bin/env python3
"""Keeps a small database of each engine in crates/server/fixtures/VERSION, with what the API showed of it.

The server is killed rather than stopped, so that the journal still holds moves. Run it once for each
release that changes what is stored, and never change what it wrote. It needs pg_dump, openssl and Pebble.
"""

import argparse
import json
import os
import re
import sqlite3
import subprocess
import tempfile
import urllib.request
from collections.abc import Iterator
from contextlib import closing, contextmanager
from functools import partial
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from threading import Thread
from typing import IO, Any

ADMIN_TOKEN = "admin-token-for-the-fixture"
PASSWORD = "a password for the fixture"
# Each game has opening moves that leave it in progress, and moves that then end it.
GAMES = {
    "chess": (["f3", "e5"], ["g4", "Qh4"]),
    "connect_four": (["1", "2", "1", "2"], ["1", "2", "1"]),
    "tic_tac_toe": (["0,0", "1,0"], ["0,1", "1,1", "0,2"]),
}
# These fields depend on when the database is read, and by whom.
VOLATILE_FIELDS = {"connected", "remaining_ms", "deviation", "provisional"}
# A match with no clock eventually expires, and only these fields then stay the same.
STABLE_FIELDS = ("id", "game", "options", "created_at", "start_position", "position", "moves")


EMPTY_AT_REST = {"new_events", "owners", "salvage"}


def without_volatile(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_volatile(item) for key, item in value.items() if key not in VOLATILE_FIELDS}
    return [without_volatile(item) for item in value] if isinstance(value, list) else value


class FixtureBuilder:
    def __init__(self, url: str) -> None:
        self.url = url
        self.reads: list[tuple[str, tuple[str, ...]]] = []
        self.staff_reads: list[str] = []
        self.moves: list[dict[str, Any]] = []
        self.alice, self.bob, self.zoe, self.mallory = (
            self.send("", "/players", {"name": name, "password": PASSWORD})["token"]
            for name in ("alice", "bob", "Zoë", "mallory")
        )

    def send(self, token: str, path: str, body: object = None, method: str | None = None, key: str = "") -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        headers |= {"Idempotency-Key": key} if key else {}

        request = urllib.request.Request(f"{self.url}/api/v1{path}", data, headers, method=method)
        with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request, timeout=10) as reply:
            return json.loads(reply.read() or "null")

    def start(self, settings: dict[str, Any], moves: list[str], fields: tuple[str, ...] = ()) -> str:
        path = f"/matches/{self.send(self.alice, '/matches', settings)['id']}"
        state = self.send(self.bob, f"{path}/join", {})
        self.send(self.alice, f"{path}/chat", {"text": "Good luck, “Bob” ♞"})
        self.send(self.zoe, f"{path}/chat", {"text": "<b>Watching</b>"})
        for move in moves:
            state = self.send((self.alice, self.bob)[state["turn"]], f"{path}/moves", {"move": move})
        self.reads += [(path, fields), (f"{path}/chat?channel=players", ())]
        return path

    def play(self) -> None:
        for game, (opening, ending) in GAMES.items():
            finished = self.start({"game": game, "rated": True}, opening + ending)
            self.reads += [(f"{finished}/chat?channel=spectators", ()), (f"/players/alice/ratings/{game}", ())]
            self.start({"game": game}, opening, STABLE_FIELDS)
            live = self.start({"game": game, "rated": True, "clock": {"initial_ms": 3_600_000}}, opening)
            self.moves.append({"token": self.alice, "path": f"{live}/moves", "body": {"move": ending[0]}})
        days = {"game": "chess", "options": {"variant": "chess960"}, "clock": {"initial_ms": 259_200_000}}
        self.send(self.bob, f"{self.start(days, ['e3'])}/offers/draw", {})
        self.send(self.bob, f"{self.start({'game': 'chess', 'visibility': 'unlisted'}, ['d4', 'd5'])}/resign", {})
        invitation = self.send(self.alice, "/matches", {"game": "chess", "invite": "Zoë"})
        self.reads += [(f"/matches/{invitation['id']}", STABLE_FIELDS), ("/me", ()), ("/players/bob", ())]
        self.send(ADMIN_TOKEN, "/admin/players/mallory", {"banned": True}, "PATCH")

    def run_club(self, hook_url: str) -> None:
        admin = partial(self.send, ADMIN_TOKEN)
        admin("/admin/webhooks", {"url": hook_url})
        admin("/admin/settings", {"name": "Knights"}, "PATCH")
        admin("/admin/players/bob", {"role": "organiser", "group": "7B", "real_name": "Bob Hall"}, "PATCH")
        guest = admin("/admin/sessions", {"external_id": "user-1", "name": "guest"})["token"]
        self.send(guest, "/me/blocks/mallory", {}, "PUT")
        self.send(
            self.send(self.zoe, "/me/tokens", {"label": "A program"})["token"], "/sessions/current", None, "DELETE"
        )
        declined = self.send(self.alice, "/matches", {"game": "chess", "invite": "guest"}, key="once")
        self.send(guest, f"/matches/{declined['id']}/abort", {})

        opening, ending = GAMES["tic_tac_toe"]
        reviewed = self.start({"game": "tic_tac_toe", "metadata": {"lesson": 4}}, opening + ending)
        self.send(self.alice, f"{reviewed}/review", {})
        self.send(self.alice, f"{reviewed}/review?wait=9")
        report = {"player": "alice", "match_id": reviewed.split("/")[-1], "text": "Loud"}
        self.send(self.zoe, "/reports", report)

        settings = {"name": "Cup", "game": "chess", "format": "swiss", "rounds": 2, "venue": "board", "pace": "manual"}
        cup = f"/tournaments/{admin('/tournaments', settings)['id']}"
        for token in (self.alice, self.zoe, guest):
            self.send(token, f"{cup}/join", {})
        admin(f"{cup}/start", {})
        admin(f"{cup}/rounds/1/boards/1", {"outcome": "1-0"}, "PUT")
        self.reads += [(path, ()) for path in (f"{reviewed}/review", cup, f"{cup}/standings", f"{cup}/rounds/1")]
        self.reads += [("/server", ("name",))]
        self.staff_reads += ["/admin/reports", "/admin/players?group=7b"]

    def record(self) -> str:
        reads = []
        wanted = [(self.alice, *read) for read in self.reads] + [(self.bob, path, ()) for path in self.staff_reads]
        for token, path, fields in wanted:
            reply = without_volatile(self.send(token, path))
            reads.append({"token": token, "path": path, "reply": {key: reply[key] for key in fields or reply}})
        lines = ",\n".join(json.dumps(read, ensure_ascii=False) for read in reads)
        return f'{{"password": "{PASSWORD}",\n"moves": {json.dumps(self.moves)},\n"reads": [\n{lines}\n]}}\n'


class Hook(BaseHTTPRequestHandler):
    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response_only(204)
        self.end_headers()


@contextmanager
def running(command: list[str], **options: Any) -> Iterator[IO[str]]:
    """Yields the program's output, and kills it afterwards."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            assert process.stdout
            yield process.stdout
        finally:
            process.kill()


def wait_for(output: IO[str], text: str) -> None:
    if not any(text in line for line in output):
        raise SystemExit(f"error: a program ended without printing {text!r}")


def get_certificate(server: list[str]) -> None:
    """From Pebble, on loopback. Having no admin, this run also stores a code for setting one up."""
    with tempfile.TemporaryDirectory() as folder:
        request = "openssl req -x509 -newkey rsa:2048 -nodes -keyout key -out cert -subj /CN=localhost"
        extensions = "-addext subjectAltName=DNS:localhost -addext basicConstraints=CA:FALSE"
        subprocess.run(f"{request} {extensions}".split(), cwd=folder, check=True, capture_output=True)
        settings = {"listenAddress": "127.0.0.1:14000", "certificate": "cert", "privateKey": "key", "httpPort": 14002}
        Path(folder, "pebble.json").write_text(json.dumps({"pebble": settings}))
        environment = os.environ | {"PEBBLE_VA_NOSLEEP": "1"}
        flags = ["--domain=localhost", "--http-listen=127.0.0.1:14002", "--acme-directory=https://localhost:14000/dir"]
        with running(["pebble", "-config", "pebble.json"], cwd=folder, env=environment) as pebble:
            wait_for(pebble, "Listening on")
            with running([*server, *flags, f"--acme-ca={folder}/cert"], stderr=subprocess.STDOUT) as log:
                wait_for(log, "serving HTTPS")


def fill(binary: Path, database_url: str, record: Path) -> None:
    server = [str(binary), "--listen=127.0.0.1:0", "--database-url", database_url]
    get_certificate(server)
    flags = ["--rate-limits=off", "--log=error", f"--admin-token={ADMIN_TOKEN}", "--webhook-private-addresses"]
    with HTTPServer(("127.0.0.1", 0), Hook) as hook, running([*server, *flags]) as output:
        Thread(target=hook.serve_forever, daemon=True).start()
        builder = FixtureBuilder(output.readline().split()[-1])
        builder.run_club(f"http://127.0.0.1:{hook.server_port}/")
        builder.play()
        record.write_text(builder.record(), encoding="utf-8")
        hook.shutdown()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("postgres_url", help="an empty database; needs pg_dump")
    arguments = parser.parse_args()
    version = subprocess.check_output([arguments.binary, "--version"], text=True).split()[-1]
    folder = Path(__file__).resolve().parents[1] / "crates/server/fixtures" / version
    folder.mkdir(parents=True)

    with tempfile.TemporaryDirectory() as scratch:
        fill(arguments.binary, f"sqlite://{scratch}/fixture.db", folder / "sqlite.json")
        with closing(sqlite3.connect(f"{scratch}/fixture.db")) as database:
            database.execute("VACUUM INTO ?", [str(folder / "sqlite.bin")])
            tables = {name for (name,) in database.execute("SELECT name FROM sqlite_schema WHERE type = 'table'")}
            empty = {name for name in tables if not database.execute(f"SELECT 1 FROM {name}").fetchone()}
            if missing := empty - EMPTY_AT_REST:
                raise SystemExit(f"error: this script puts no row in {', '.join(sorted(missing))}")

    fill(arguments.binary, arguments.postgres_url, folder / "postgres.json")
    dump = subprocess.check_output(
        ["pg_dump", "--inserts", "--no-owner", "--no-acl", arguments.postgres_url], text=True
    )
    # The tests read every result as text.
    dump = re.sub(r"^(SELECT pg_catalog.setval.*);$", r"\1::text;", dump, flags=re.M)
    # Without comments, psql's own commands, and settings that differ between versions.
    (folder / "postgres.sql").write_text(re.sub(r"^(--.*|\\.*|SET .*|)\n", "", dump, flags=re.M), encoding="utf-8")


if __name__ == "__main__":
    main()
