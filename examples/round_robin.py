"""Makes a bot account for each program below, plays a round robin of Connect Four, and prints the table.

BOARDHALL_ADMIN_TOKEN=... python3 examples/round_robin.py [http://127.0.0.1:8080] [--tag TAG]
"""

import argparse
import json
import os
import random
import secrets
import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import permutations
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.parse import urlencode
from urllib.request import Request, urlopen

# A program is given the legal columns, and picks one.
Program = Callable[[list[int]], int]

PROGRAMS: dict[str, Program] = {
    "centre": lambda columns: min(columns, key=lambda column: abs(column - 3)),
    "left": min,
    "right": max,
    "random": random.choice,
}


@dataclass(frozen=True)
class Client:
    origin: str
    token: str

    def call(self, path: str, body: object = None) -> Any:
        """POSTs the body, or GETs if there is none, and returns the reply's JSON."""
        data = None if body is None else json.dumps(body).encode()
        request = Request(f"{self.origin}/api/v1{path}", data, {"Authorization": f"Bearer {self.token}"})
        try:
            with urlopen(request, timeout=60) as reply:
                return json.load(reply)
        except HTTPError as refusal:
            sys.exit(f"{path}: {refusal.code} {refusal.read().decode()}")
        except URLError as failure:
            sys.exit(f"cannot reach {self.origin}: {failure.reason}")

    def matches(self, **query: str) -> Iterator[Any]:
        """Every match in a list, page by page."""
        while True:
            page = self.call(f"/matches?{urlencode(query)}")
            yield from page["items"]
            if page["next_cursor"] is None:
                return
            query["cursor"] = page["next_cursor"]


@dataclass(frozen=True)
class Entrant:
    id: str
    client: Client
    program: Program


def enrol(admin: Client, name: str, program: Program) -> Entrant:
    account = admin.call("/admin/players", {"name": name, "bot": True})
    return Entrant(account["player"]["id"], replace(admin, token=account["token"]), program)


def play(admin: Client, seats: tuple[Entrant, ...], tag: str) -> None:
    """Organises one match, and moves for both sides. A student's program would make its own moves."""
    players = [entrant.id for entrant in seats]
    match = admin.call("/admin/matches", {"game": "connect_four", "players": players, "tag": tag, "rated": True})
    while match["status"] == "in_progress":
        mover = seats[match["turn"]]
        column = mover.program([int(move) for move in match["legal_moves"]])
        match = mover.client.call(f"/matches/{match['id']}/moves", {"move": str(column), "ply": match["ply"]})


def print_table(admin: Client, tag: str) -> None:
    """A win is worth one point and a draw a half. The results come from the server, by tag."""
    scores: defaultdict[str, Counter[int]] = defaultdict(Counter)
    for match in admin.matches(tag=tag, status="completed"):
        for seat, score in zip(match["seats"], match["result"]["scores"], strict=True):
            scores[seat["player"]["name"]][score] += 1

    points = {name: count[1] + count[0] / 2 for name, count in scores.items()}
    print(f"{tag:<32}  won drawn lost points")
    for name in sorted(points, key=lambda name: (-points[name], name)):
        count = scores[name]
        print(f"{name:<32} {count[1]:>4} {count[0]:>5} {count[-1]:>4} {points[name]:>6.1f}")


def main() -> None:
    run = secrets.token_hex(3)  # Names are unique, so each run needs new ones.
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("origin", nargs="?", default="http://127.0.0.1:8080", help="the server's address")
    parser.add_argument("--tag", default=f"round-robin-{run}", help="marks the matches, and picks those in the table")
    arguments = parser.parse_args()
    token = os.environ.get("BOARDHALL_ADMIN_TOKEN", "").strip()
    if not token:
        parser.error("set BOARDHALL_ADMIN_TOKEN to the server's admin token")

    admin = Client(arguments.origin.rstrip("/"), token)
    entrants = [enrol(admin, f"{name}-{run}", program) for name, program in PROGRAMS.items()]
    for seats in permutations(entrants, 2):  # Each pair meets twice, so that both get to start.
        play(admin, seats, arguments.tag)
    print_table(admin, arguments.tag)


if __name__ == "__main__":
    main()
