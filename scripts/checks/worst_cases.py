"""Clients that keep within every default limit, and ask for the costliest things that they may."""

import json
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import Any

from .client import API, Client, Reply, require, start_match
from .flood import SECONDS, flood, flood_http, leave_unread, request_bytes
from .long_games import CELLS, CUSTOM_PIECE, LONG_GAME, STANDARD, long_chess
from .report import Check
from .websocket import CONTINUATION, PING, TEXT, WebSocket, frame_bytes

COMMAND_SECONDS = 1 / 45


def text_frame(**frame: object) -> bytes:
    return frame_bytes(TEXT, json.dumps(frame).encode())


def paced(player: Client, path: str, **fields: Any) -> Reply:
    """Posts within the rate on commands."""
    time.sleep(COMMAND_SECONDS)
    return player.post(path, **fields)


def respelt_repeats(client: Client) -> str:
    settings = long_chess(client, CUSTOM_PIECE, 2_720)
    with ExitStack() as stack:
        streams = []
        for _ in range(20):
            player = client.signed_up()
            match_id = start_match(player, client.signed_up(), **settings)
            notation = player.call("GET", f"/matches/{match_id}").expect(200)["moves"][2_718]["notation"]
            socket = stack.enter_context(WebSocket(player))
            repeat = {"type": "move", "match_id": match_id, "move": f"{notation}!", "ply": 2_718}
            require(socket.request(**repeat) == "ok", "the repeat was refused")
            streams.append((socket.stream, text_frame(**repeat)))
        return flood(streams)


def replays_of_long_games(client: Client) -> str:
    body = json.dumps(long_chess(client, CUSTOM_PIECE, 2_990)).encode()
    analysis = body.replace(b'"game": "chess", ', b"")
    client.call("POST", "/games/chess/analysis", analysis).expect(200)
    creations = [request_bytes(client.signed_up(), "POST", f"{API}/matches", body) for _ in range(20)]
    return flood_http(
        client, [*creations, *[request_bytes(client, "POST", f"{API}/games/chess/analysis", analysis)] * 20]
    )


def unread_lists_of_long_matches(client: Client) -> str:
    player, settings = client.signed_up(), long_chess(client, STANDARD, 2_990)
    for _ in range(100):
        paced(player, "/matches", **settings).expect(201)
    return leave_unread(player, request_bytes(player, "GET", f"{API}/me/matches?limit=100"), 400)


def exports_of_long_games(client: Client) -> str:
    players, settings = (client.signed_up(), client.signed_up()), long_chess(client, STANDARD, 2_990)
    for _ in range(200):
        paced(players[1], f"/matches/{start_match(*players, **settings)}/resign").expect(200)
        time.sleep(COMMAND_SECONDS)
    export = request_bytes(client, "GET", f"{API}/players/{players[0].call('GET', '/me').expect(200)['id']}/pgn")
    return f"{flood_http(client, [export], 60)}; {leave_unread(client, export, 180)}"


def offers_before_many_watchers(client: Client) -> str:
    """Each offer sends the whole match to every socket and poll."""
    players = client.signed_up(), client.signed_up()
    match_id = start_match(*players, **long_chess(client, STANDARD, 2_990))
    with ExitStack() as stack, ThreadPoolExecutor(1) as pool:
        watchers = [stack.enter_context(WebSocket(client)) for _ in range(150)]
        for watcher in watchers:
            watcher.send(type="watch", match_id=match_id)
        path = f"{API}/matches/{match_id}?wait=5&after="
        polls = b"".join(request_bytes(players[0], "GET", f"{path}{seq}") for seq in range(2, 100))
        streams = [(stack.enter_context(client.connect()), polls) for _ in range(300)]
        flooding = pool.submit(flood, [*streams, *((watcher.stream, b"") for watcher in watchers[:75])])
        offers = stack.enter_context(WebSocket(players[1]))
        while not flooding.done():
            for kind in ("offer", "decline"):
                offers.request(type=kind, match_id=match_id, kind="draw")
                time.sleep(COMMAND_SECONDS)
        return flooding.result()


def heavy_pgn(client: Client) -> str:
    match_id = start_match(client.signed_up(), client.signed_up(), **long_chess(client, CUSTOM_PIECE, 2_990))
    game = client.call("GET", f"/matches/{match_id}/pgn").body
    upload = request_bytes(client, "POST", f"{API}/pgn", game * (5 * 2**20 // len(game)))
    with ThreadPoolExecutor(1) as pool:
        flooding = pool.submit(flood_http, client, [upload], 3)
        time.sleep(SECONDS / 2)
        start = time.monotonic()
        client.at(3).call("POST", "/pgn", b"1. e4 e5 *").expect(200)
        require((waited := time.monotonic() - start) < 0.25, f"another's file waited {waited:.2f} s")
        return f"{flooding.result()}; another's file took {waited * 1000:.0f} ms"


def games_against_the_bots(client: Client) -> str:
    players = [client.signed_up() for _ in range(20)]
    settings = {"game": "chess", "bot_level": 5, "seat": 1}
    statuses = Counter(player.post("/matches", **settings).status for _ in range(50) for player in players)
    require(statuses.keys() == {201, 429}, f"got {statuses}")
    client.at(4).signed_up().post("/matches", **settings).expect(201)
    time.sleep(SECONDS)
    return f"{dict(statuses)}, and another address can still play"


def reads(client: Client) -> str:
    players = [client.signed_up() for _ in range(50)]
    for player in players * 5:
        player.post("/matches", game="chess").expect(201)
    names = ",".join(f"nobody{number}" for number in range(100))
    paths = [f"{API}/matches?limit=200", f"{API}/leaderboards/chess", f"{API}/games", f"/api/users/status?ids={names}"]
    return flood_http(client, [request_bytes(player, "GET", path) for player in players for path in paths], 1_900)


def files_and_stray_requests(client: Client) -> str:
    paths = ["/assets/css/home.css", "/docs/swagger-ui-bundle.js", "/openapi.yaml", "/healthz", "/readyz", "/none"]
    requests = [request_bytes(client, method, path) for path in paths for method in ("GET", "GET", "OPTIONS", "PUT")]
    return flood_http(client, requests, 1_900)


def large_bodies_and_passwords(client: Client) -> str:
    numbers = json.dumps({"move": [0] * 21_000}).encode()
    guesses = [json.dumps({"name": f"nobody{number}", "password": "a guess"}).encode() for number in range(300)]
    tokens = ",".join(f"token{number}" for number in range(100)).encode()
    requests = [request_bytes(client, "POST", f"{API}/sessions", guess) for guess in guesses]
    requests += [request_bytes(client.signed_up(), "POST", f"{API}/matches/{'0' * 32}/moves", numbers)] * 300
    return flood_http(client, [*requests, *[request_bytes(client, "POST", "/api/token/test", tokens)] * 300])


def frames_that_do_nothing(client: Client) -> str:
    stray_move = text_frame(type="move", match_id="0" * 32, move="e4")
    endless = frame_bytes(CONTINUATION, b"", is_last=False)
    kinds = [stray_move, frame_bytes(PING, b"x" * 125), text_frame(type=[0] * 5_000), text_frame(type="ping"), endless]
    players = [client.signed_up() for _ in range(25)]
    with ExitStack() as stack:
        streams = [(stack.enter_context(WebSocket(it)).stream, kind) for it in players for kind in kinds * 4]
        for stream, kind in streams:
            stream.sendall(frame_bytes(TEXT, b"", is_last=False) if kind is endless else b"")
        return flood(streams)


def legal_moves_in_many_matches(client: Client) -> str:
    with ExitStack() as stack:
        tables = []
        for _ in range(50):
            players = client.signed_up(), client.signed_up()
            matches = [start_match(*players, **LONG_GAME) for _ in range(40)]
            tables.append(([stack.enter_context(WebSocket(player)) for player in players], matches))
        start, ply = time.monotonic(), 0
        while time.monotonic() < start + SECONDS:
            for sockets, matches in tables:
                frames = (text_frame(type="move", id=1, match_id=each, move=CELLS[ply]) for each in matches)
                sockets[ply % 2].stream.sendall(b"".join(frames))
            for sockets, matches in tables:
                require(all(sockets[ply % 2].wait_for("ok", "error")["type"] == "ok" for _ in matches), "refused")
            ply += 1
    return f"{ply * 2_000 / (time.monotonic() - start):.0f} moves a second in 2,000 matches, none refused"


CHECKS: list[Check] = [
    respelt_repeats,
    replays_of_long_games,
    unread_lists_of_long_matches,
    exports_of_long_games,
    offers_before_many_watchers,
    heavy_pgn,
    games_against_the_bots,
    reads,
    files_and_stray_requests,
    large_bodies_and_passwords,
    frames_that_do_nothing,
    legal_moves_in_many_matches,
]
