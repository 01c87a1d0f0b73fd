"""Checks what must pass through the proxy. check-proxy.sh runs this with its two ports and its certificate."""

import json
import ssl
import sys
import time
from dataclasses import replace
from functools import partial, update_wrapper

from .client import Client, large_pgn, require, start_match
from .report import run_concurrently
from .websocket import WebSocket


def socket(client: Client) -> str:
    white = client.signed_up()
    match_id = start_match(white, client.signed_up(), game="chess")
    with WebSocket(white, origin=f"https://127.0.0.1:{client.port}") as ws:
        require(ws.request(type="watch", match_id=match_id) == "ok", "could not watch")
        ws.send(type="move", match_id=match_id, move="e4")
        require(ws.wait_for("moved", "error").get("move") == "e2e4", "the move did not come back")
    return "a page of the site's own origin plays and hears a move"


def long_poll(client: Client) -> str:
    match = client.signed_up().post("/matches", game="chess").expect(201)
    start = time.monotonic()
    client.call("GET", f"/matches/{match['id']}?after={match['seq']}&wait=50").expect(200)
    require((waited := time.monotonic() - start) > 49, f"answered after {waited:.0f} s")
    return f"200 after {waited:.0f} s"


def large_file(client: Client) -> str:
    file, count = large_pgn()
    games = client.call("POST", "/pgn", file).expect(200)["games"]
    require([len(game["moves"]) for game in games] == [4] * count, "some games were not read")
    client.at(100).call("POST", "/pgn", file + b" " * 2**16).expect(413, "too_large")
    return f"{count} games in {len(file)} bytes; a larger file gets Boardhall's own 413"


def lichess_streams(client: Client) -> str:
    white = client.signed_up()
    match_id = start_match(white, client.signed_up(), game="chess")
    with (
        white.begin("GET", "/api/stream/event") as events,
        white.begin("GET", f"/api/bot/game/stream/{match_id}") as game,
    ):
        # A buffer would hold these short lines until the deadline.
        event_lines, game_lines = ((json.loads(line) for line in stream if line.strip()) for stream in (events, game))
        require(next(event_lines)["type"] == "gameStart", "no gameStart")
        require(next(game_lines)["type"] == "gameFull", "no gameFull")
        white.post(f"/matches/{match_id}/moves", move="e4").expect(200)
        require(next(game_lines)["moves"] == "e2e4", "no move")
    return "each line arrives while its stream is open"


def forwarded_addresses(client: Client) -> str:
    claims = [{"X-Forwarded-For": f"192.0.2.{number}"} for number in range(1, 41)]
    statuses = {client.call("POST", "/players", headers=claim).status for claim in claims}
    require(statuses == {201, 429}, f"sign-ups under false addresses got {statuses}")
    for _ in range(5):
        client.at(101).signed_up()
    return "a false X-Forwarded-For escapes no limit, and a neighbour keeps its own"


def plain_http(port: int, client: Client) -> str:
    reply = replace(client, port=port, tls=None).call("GET", "/server")
    location = reply.headers["Location"]
    require((reply.status, location) == (308, "https://games.example.org/api/v1/server"), f"got {reply}")
    return "308 to HTTPS"


if __name__ == "__main__":
    http_port, https_port, certificate = sys.argv[1:]
    tls_client = Client(int(https_port), tls=ssl.create_default_context(cafile=certificate))
    redirect = update_wrapper(partial(plain_http, int(http_port)), plain_http)
    checks = [socket, long_poll, large_file, lichess_streams, forwarded_addresses]
    sys.exit(0 if run_concurrently(tls_client, [*checks, redirect]) else 1)
