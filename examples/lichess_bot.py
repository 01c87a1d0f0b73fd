"""Accepts one challenge through the Lichess Bot API, and plays random moves to the end of the game.

pip install berserk chess
LICHESS_BOT_TOKEN=bh_... python3 examples/lichess_bot.py [http://127.0.0.1:8080]
"""

import os
import random
import sys
from typing import Any

import berserk
import chess

ORIGIN = (sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080").rstrip("/")


def choose(board: chess.Board) -> chess.Move:
    """Your engine goes here."""
    return random.choice(list(board.legal_moves))


def play(client: berserk.Client, game_id: str, color: chess.Color) -> str:
    """Plays until the game's stream ends, and returns its last status."""
    status, answered = "started", None
    for event in client.bots.stream_game_state(game_id):
        state = event["state"] if event["type"] == "gameFull" else event
        if state["type"] != "gameState":
            continue
        status = state["status"]
        board = chess.Board()
        for move in state["moves"].split():
            board.push_uci(move)
        # An offer also brings a state, with the same moves as before.
        if status == "started" and board.turn == color and state["moves"] != answered:
            try:
                client.bots.make_move(game_id, choose(board).uci())
            except berserk.exceptions.ResponseError as refusal:  # The game may have just ended.
                print(refusal, file=sys.stderr)
        answered = state["moves"]
    return status


def answer(client: berserk.Client, challenge: Any) -> None:
    try:
        if challenge["variant"]["key"] == "standard":
            client.bots.accept_challenge(challenge["id"])
        else:
            client.bots.decline_challenge(challenge["id"], "standard")
    except berserk.exceptions.ResponseError as refusal:  # It is our own, or has just been cancelled.
        print(refusal, file=sys.stderr)


def main() -> None:
    token = os.environ.get("LICHESS_BOT_TOKEN") or sys.exit("set LICHESS_BOT_TOKEN to the bot's token")
    # Any of these three that is left out means a host of Lichess, which would be sent the token.
    client = berserk.Client(berserk.TokenSession(token), base_url=ORIGIN, explorer_url=ORIGIN, tablebase_url=ORIGIN)
    client.account.upgrade_to_bot()  # type: ignore[no-untyped-call]
    print(f"{client.account.get()['username']} is waiting for a challenge", flush=True)

    event: Any
    for event in client.bots.stream_incoming_events():
        if event["type"] == "challenge":
            answer(client, event["challenge"])
        elif event["type"] == "gameStart" and event["game"]["variant"]["key"] == "standard":
            game_id = event["game"]["gameId"]
            client.bots.post_message(game_id, "Good luck!")
            status = play(client, game_id, event["game"]["color"] == "white")
            print(f"game {game_id}: {status}")
            print(client.games.export(game_id, as_pgn=True))
            return


if __name__ == "__main__":
    try:
        main()
    except berserk.exceptions.BerserkError as failure:
        sys.exit(f"{ORIGIN}: {failure}")
