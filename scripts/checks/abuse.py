"""Clients that break a limit, and the refusal that each must get."""

import http.client
import select
import time
from collections import Counter
from contextlib import ExitStack, suppress
from itertools import product

from .client import API, Client, Reply, large_pgn, require, start_match
from .long_games import CELLS, LONG_GAME
from .report import Check
from .websocket import WebSocket

READ_TIMEOUT_SECONDS = 30


def send_incomplete(client: Client, request: bytes) -> Reply:
    """Sends an incomplete request, and returns the response."""
    with client.connect() as stream, http.client.HTTPResponse(stream) as response:
        stream.sendall(request)
        response.begin()
        return Reply.of(response)


def oversized_bodies(client: Client) -> str:
    for _ in range(20):
        client.call("POST", "/games/chess/analysis", b" " * 2**20).expect(413, "too_large")
    client.call("POST", "/pgn", b" " * (5 * 2**20 + 1)).expect(413, "too_large")
    request_head = client.head("POST", f"{API}/players", {"Content-Length": str(2**32)})
    send_incomplete(client, request_head).expect(413, "too_large")
    with WebSocket(client) as socket:
        socket.send(type="ping", id="x" * 17_000)
        require((code := socket.close_code()) == 1009, f"a large frame closed the socket with {code}")
    return "413 too_large for JSON, PGN and an announced 4 GiB; 1009 for a frame"


def nested_bodies(client: Client) -> str:
    for nest in [b"[" * 30_000 + b"]" * 30_000, b'{"a":' * 10_000 + b"1" + b"}" * 10_000] * 10:
        client.call("POST", "/games/chess/analysis", b'{"options":' + nest + b"}").expect(400, "invalid_request")
    variations = b"1. e4 " + b"(1. d4 " * 20_000 + b")" * 20_000 + b" *"
    require(len(client.call("POST", "/pgn", variations).expect(200)["games"]) == 1, "nested PGN is not one game")
    return "400 invalid_request for JSON; PGN 20,000 variations deep is answered"


def slow_headers(client: Client) -> str:
    count, start = 300, time.monotonic()
    with ExitStack() as stack:
        waiting = {stack.enter_context(client.connect()) for _ in range(count)}
        for stream in waiting:
            stream.sendall(b"GET /healthz HTTP/1.1\r\nX-Slow: ")
        while waiting and time.monotonic() - start < READ_TIMEOUT_SECONDS + 10:
            time.sleep(1)
            for stream in select.select(list(waiting), [], [], 0)[0]:
                with suppress(ConnectionError):
                    require(not stream.recv(1024), "unfinished headers got an answer")
                require(time.monotonic() - start >= READ_TIMEOUT_SECONDS, "a connection was closed early")
                waiting.remove(stream)
            for stream in waiting:
                with suppress(ConnectionError):
                    stream.send(b"x")
    require(not waiting, f"{len(waiting)} connections are still open")
    return f"{count} connections closed after {time.monotonic() - start:.0f} s"


def slow_body(client: Client) -> str:
    request = client.head("POST", f"{API}/players", {"Content-Length": "100"}) + b"{"
    return f"400, {send_incomplete(client, request).expect(400, 'invalid_request')['detail']}"


def chat_flood(client: Client) -> str:
    player = client.signed_up()
    match_id = start_match(player, client.signed_up(), game="chess")
    start = time.monotonic()
    with WebSocket(player) as socket:
        results = Counter(socket.request(type="chat", match_id=match_id, text="x" * 500) for _ in range(2_000))
    require(results.keys() == {"ok", "rate_limited"}, f"got {results}")
    require(10 <= results["ok"] <= 10 + time.monotonic() - start, f"got {results}")
    return str(dict(results))


def watch_flood(client: Client) -> str:
    matches: list[str] = []
    for _ in range(6):
        host = client.signed_up()
        matches += [host.post("/matches", game="tic_tac_toe").expect(201)["id"] for _ in range(40)]
    with WebSocket(client) as socket:
        results = Counter(socket.request(type="watch", match_id=match_id) for match_id in matches)
        require(results == {"ok": 200, "not_allowed": 40}, f"got {results}")
        for _ in range(2_000):
            socket.send(type="watch", id=1, match_id=matches[0])
        repeats = Counter(socket.wait_for("ok", "error").get("code", "ok") for _ in range(2_000))
    require(repeats.keys() - {"ok"} == {"rate_limited"}, f"repeats got {repeats}")
    return f"{dict(results)}; one match again and again: {dict(repeats)}"


def sign_up_flood(client: Client) -> str:
    start = time.monotonic()
    replies = [client.post("/players") for _ in range(600)]
    refused = [reply.expect(429, "rate_limited") for reply in replies if reply.status != 201]
    made = len(replies) - len(refused)
    require(200 <= made <= 200 + time.monotonic() - start, f"{made} players were made")
    return f"{made} made, {len(refused)} got 429 rate_limited"


def sockets_that_stop_reading(client: Client) -> str:
    # An offer before so many spectators counts as several commands, so each match has its own players.
    players = [client.signed_up() for _ in range(12)]
    matches = {start_match(player, client.signed_up(), moves=CELLS, **LONG_GAME): player for player in players}
    with ExitStack() as stack:
        readers = [stack.enter_context(WebSocket(client)) for _ in range(20)]
        for reader, match_id in product(readers, matches):
            require(reader.request(type="watch", match_id=match_id) == "ok", "could not watch")
        # Each change sends the whole match. The kernel's buffers take some megabytes before the server's fill.
        for _, match_id, method in product(range(16), matches, ("POST", "DELETE")):
            matches[match_id].call(method, f"/matches/{match_id}/offers/draw").expect(200)
            time.sleep(0.02)
        codes = Counter(reader.close_code() for reader in readers)
    require(codes.keys() == {1013}, f"closed with {codes}")
    return f"{len(readers)} sockets closed with 1013"


def uploads_that_stop_reading(client: Client) -> str:
    # The games are short, so that the response is far larger than the kernel will buffer.
    file = b"1. e4 *\n\n" * (len(large_pgn()[0]) // 9)
    with ExitStack() as stack:
        for _ in range(3):
            status = stack.enter_context(client.begin("POST", f"{API}/pgn", file)).status
            require(status == 200, f"an upload got {status}")
            # A file of this size uses up a second's requests.
            time.sleep(1.1)
        request_head = client.head("POST", f"{API}/pgn", {"Content-Length": str(len(file))})
        rejection = send_incomplete(client, request_head).expect(429, "rate_limited")
    require("PGN" in rejection["detail"], f"refused for another cause: {rejection}")
    return f"three answers left unread, then 429, {rejection['detail']}"


CHECKS: list[Check] = [
    oversized_bodies,
    nested_bodies,
    slow_headers,
    slow_body,
    chat_flood,
    watch_flood,
    sign_up_flood,
    sockets_that_stop_reading,
    uploads_that_stop_reading,
]
