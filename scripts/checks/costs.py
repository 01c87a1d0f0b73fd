"""Measures one request of each kind at its worst legal size. The table of costs in the limits page comes from it."""

import json
from collections.abc import Callable

from .capped_server import Server
from .client import Client, require, start_match
from .long_games import CUSTOM_PIECE, STANDARD, long_chess

ROUNDS = 8
LONGEST_PLIES = 2_980

# Given the number of its round, it returns the size of the reply.
Request = Callable[[int], int]


def http(client: Client, method: str, path: str | list[str], body: object = b"") -> Request:
    """With a list of paths, each round takes the next."""
    data = body if isinstance(body, bytes) else json.dumps(body).encode()

    def request(number: int) -> int:
        reply = client.call(method, path if isinstance(path, str) else path[number], data)
        require(reply.status < 300, f"{method} {path} got {reply.status}: {reply.body[:200]!r}")
        return len(reply.body)

    return request


def worst_requests(client: Client) -> dict[str, Request]:
    white, black = client.signed_up(), client.signed_up()
    slow, long = long_chess(client, CUSTOM_PIECE, LONGEST_PLIES), long_chess(client, STANDARD, LONGEST_PLIES)
    games = [f"/matches/{start_match(white, black, **long)}" for _ in range(ROUNDS)]
    next_move = long_chess(client, STANDARD, LONGEST_PLIES + 1)["moves"][-1]
    slow_game = f"/matches/{start_match(white, black, **slow)}"
    notation = client.call("GET", slow_game).expect(200)["moves"][2_974]["notation"]
    pgn = client.call("GET", f"{slow_game}/pgn").body
    for _ in range(200):
        client.signed_up().post("/matches", game="chess").expect(201)
        white.post(f"{games[0]}/chat", text="\N{GRINNING FACE}" * 500).expect(201)
    password = {"name": "alice", "password": "a long password"}
    client.post("/players", **password).expect(201)

    def each(action: str) -> list[str]:
        return [f"{game}/{action}" for game in games]

    return {
        "a small read": http(white, "GET", "/me"),
        "a small write": http(client, "POST", "/players"),
        "a password": http(client, "POST", "/sessions", password),
        "a page of matches": http(client, "GET", "/matches?limit=200"),
        "a page of chat": http(white, "GET", f"{games[0]}/chat?limit=200"),
        "a page of whole matches": http(white, "GET", "/me/matches"),
        "a match": http(client, "GET", games[0]),
        "a match as PGN": http(client, "GET", f"{games[0]}/pgn"),
        "a move": http(white, "POST", each("moves"), {"move": next_move}),
        "a respelt repeat": http(white, "POST", f"{slow_game}/moves", {"move": f"{notation}!", "ply": 2_974}),
        "an offer": http(white, "POST", each("offers/draw")),
        "an ending": http(white, "POST", each("resign")),
        "a new match": http(white, "POST", "/matches", slow),
        "an analysis": http(client, "POST", "/games/chess/analysis", {k: v for k, v in slow.items() if k != "game"}),
        "a PGN file": http(client, "POST", "/pgn", pgn * (5 * 2**20 // len(pgn))),
    }


def print_costs(server: Server) -> None:
    for name, request in worst_requests(server.client).items():
        rounds = 1 if name == "a PGN file" else ROUNDS
        cpu, written = server.cpu_microseconds(), server.bytes_written()
        reply = max(request(number) for number in range(rounds))
        cpu, written = (server.cpu_microseconds() - cpu) / rounds, (server.bytes_written() - written) // rounds
        print(f"{name:24} {cpu / 1000:9.1f} ms of CPU {reply / 1024:8.0f} KiB sent {written / 1024:6.0f} KiB to disk")
