"""Measures what a move, an offer and a repeat cost the server, at the usual game length and at ten times that."""

import statistics
from collections import defaultdict
from typing import Any

from .capped_server import Server
from .client import require, start_match
from .long_games import STANDARD, long_chess
from .websocket import WebSocket

USUAL_PLIES = 80
MOST_RATIO = 2
ROUNDS = 21
COMMANDS = 20


def measure(server: Server, plies: int) -> dict[str, float]:
    """Returns the CPU microseconds for each kind of command, with both players watching."""
    client, costs = server.client, {}
    players = client.signed_up(), client.signed_up()
    moves = long_chess(client, STANDARD, plies + COMMANDS)["moves"]
    match_id = start_match(*players, **long_chess(client, STANDARD, plies))
    notation = client.call("GET", f"/matches/{match_id}").expect(200)["moves"][plies - 2]["notation"]
    kinds: dict[str, list[tuple[int, dict[str, Any]]]] = {
        "move": [(ply % 2, {"type": "move", "move": moves[ply]}) for ply in range(plies, plies + COMMANDS)],
        "offer": [(0, {"type": kind, "kind": "draw"}) for kind in ("offer", "decline")] * (COMMANDS // 2),
        "repeat": [(0, {"type": "move", "move": f"{notation}!", "ply": plies - 2})] * COMMANDS,
    }
    with WebSocket(players[0]) as white, WebSocket(players[1]) as black:
        for socket in (white, black):
            socket.request(type="watch", match_id=match_id)
        for kind, commands in kinds.items():
            before = server.cpu_microseconds()
            for seat, frame in commands:
                require((code := (white, black)[seat].request(match_id=match_id, **frame)) == "ok", f"{kind}: {code}")
            costs[kind] = (server.cpu_microseconds() - before) / len(commands)
    return costs


def check_game_length(server: Server) -> bool:
    samples = defaultdict(list)
    for plies in (USUAL_PLIES, 10 * USUAL_PLIES) * ROUNDS:
        for kind, cost in measure(server, plies).items():
            samples[kind, plies].append(cost)
    passed = True
    for kind in ("move", "offer", "repeat"):
        usual, long = (statistics.median(samples[kind, plies]) for plies in (USUAL_PLIES, 10 * USUAL_PLIES))
        passed &= (is_within := long <= MOST_RATIO * usual)
        figures = f"{usual:.0f} µs of CPU, and {long:.0f} µs at ten times the length"
        print(f"{'ok    ' if is_within else 'FAILED'} {kind}: {figures}")
    return passed
