#!/usr/bin/env python3
"""Keeps a small database of each engine in crates/server/fixtures/VERSION, with what the API showed of it.

The server is killed rather than stopped, so that the journal still holds moves. Run it once for each
release that changes what is stored, and never change what it wrote.
"""

import argparse
import json
import re
import sqlite3
import subprocess
import tempfile
import urllib.request
from contextlib import closing
from pathlib import Path
from typing import Any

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


def without_volatile(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: without_volatile(item) for key, item in value.items() if key not in VOLATILE_FIELDS}
    return [without_volatile(item) for item in value] if isinstance(value, list) else value


class FixtureBuilder:
    def __init__(self, url: str) -> None:
        self.url = url
        self.reads: list[tuple[str, tuple[str, ...]]] = []
        self.moves: list[dict[str, Any]] = []
        self.alice, self.bob, self.zoe, self.mallory = (
            self.send("", "/players", {"name": name, "password": PASSWORD})["token"]
            for name in ("alice", "bob", "Zoë", "mallory")
        )

    def send(self, token: str, path: str, body: object = None, method: str | None = None) -> Any:
        data = None if body is None else json.dumps(body).encode()
        headers = {"Authorization": f"Bearer {token}"} if token else {}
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

    def record(self) -> str:
        reads = []
        for path, fields in self.reads:
            reply = without_volatile(self.send(self.alice, path))
            reads.append({"token": self.alice, "path": path, "reply": {key: reply[key] for key in fields or reply}})
        lines = ",\n".join(json.dumps(read, ensure_ascii=False) for read in reads)
        return f'{{"password": "{PASSWORD}",\n"moves": {json.dumps(self.moves)},\n"reads": [\n{lines}\n]}}\n'


def fill(binary: Path, database_url: str, record: Path) -> None:
    flags = ["--listen=127.0.0.1:0", "--rate-limits=off", "--log=error", f"--admin-token={ADMIN_TOKEN}"]
    with subprocess.Popen(
        [binary, *flags, "--database-url", database_url], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            assert server.stdout
            builder = FixtureBuilder(server.stdout.readline().split()[-1])
            builder.play()
            record.write_text(builder.record(), encoding="utf-8")
        finally:
            server.kill()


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

    fill(arguments.binary, arguments.postgres_url, folder / "postgres.json")
    dump = subprocess.check_output(
        ["pg_dump", "--inserts", "--no-owner", "--no-acl", arguments.postgres_url], text=True
    )
    # Without comments, psql's own commands, and settings that differ between versions.
    (folder / "postgres.sql").write_text(re.sub(r"^(--.*|\\.*|SET .*|)\n", "", dump, flags=re.M), encoding="utf-8")


if __name__ == "__main__":
    main()
