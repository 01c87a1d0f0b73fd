"""Games that are as long, and as slow to play through, as the rules allow."""

import random
import re
from typing import Any

from .client import Client, require, start_match
from .websocket import WebSocket

# On this board, playing the first 300 cells in order does not end the game.
LONG_GAME: dict[str, object] = {"game": "tic_tac_toe", "options": {"size": 19}}
CELLS = [f"{index // 19},{index % 19}" for index in range(300)]

STANDARD: dict[str, object] = {"draws": "claim"}
CUSTOM_PIECE = {**STANDARD, "pieces": {"A": "BN"}, "position": "rnbakbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBAKBNR w KQkq -"}
# A pawn moves after this many plies, to keep the move rule off.
QUIET_PLIES = 120

Settings = dict[str, Any]
_found: dict[str, list[str]] = {}


def long_chess(client: Client, options: dict[str, object], plies: int) -> Settings:
    """Returns the settings of a match that starts after this many moves."""
    if str(options) not in _found:
        _found[str(options)] = next(filter(None, (shuffle(client, options, seed) for seed in range(20))))
    return {"game": "chess", "options": options, "moves": _found[str(options)][:plies]}


def shuffle(client: Client, options: dict[str, object], seed: int) -> list[str] | None:
    """Plays 2,999 moves in which the pieces stay at home, unless the game ends first."""
    players, chooser, moves = (client.signed_up(), client.signed_up()), random.Random(seed), []
    match_id = start_match(*players, game="chess", options=options)
    with WebSocket(players[0]) as white, WebSocket(players[1]) as black:
        white.send(type="watch", match_id=match_id)
        state = white.wait_for("snapshot")["match"]
        for ply in range(2_999):
            moves.append(chooser.choice(quiet_moves(state) or state["legal_moves"]))
            (white, black)[ply % 2].send(type="move", match_id=match_id, move=moves[-1])
            state = white.wait_for("moved", "error")
            require(state["type"] == "moved", f"a legal move got {state}")
            if state["result"]:
                return None
    return moves


def quiet_moves(state: dict[str, Any]) -> list[str]:
    placement, side, *_, quiet, _ = state["position"].split()
    rows = re.sub(r"\d", lambda empty: "." * int(empty[0]), placement).split("/")

    def piece(square: str) -> str:
        return str(rows[8 - int(square[1])][ord(square[0]) - ord("a")]).lower()

    def rank(square: str) -> int:
        return int(square[1]) if side == "w" else 9 - int(square[1])

    free = [move for move in state["legal_moves"] if piece(move[2:]) == "."]
    steps = [move for move in free if piece(move) == "p" and rank(move) + 1 == rank(move[2:]) <= 4]
    at_home = [move for move in free if piece(move) != "p" and rank(move[2:]) <= 3]
    return steps if steps and int(quiet) >= QUIET_PLIES else at_home
