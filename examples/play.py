"""Signs up, queues for Connect Four and plays random moves, over HTTP alone.

Run it twice, or beside play.mjs: python3 examples/play.py [http://127.0.0.1:8080]
"""

import json
import random
import sys
import time
from typing import Any
from urllib.error import HTTPError, URLError
from urllib.request import Request, urlopen

ORIGIN = (sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080").rstrip("/")
SETTINGS = {"game": "connect_four", "clock": {"initial_ms": 60_000, "increment_ms": 1_000}}


def call(path: str, token: str = "", body: object = None) -> Any:
    """POSTs the body, or GETs if there is none, and returns the reply's JSON."""
    data = None if body is None else json.dumps(body).encode()
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    try:
        with urlopen(Request(f"{ORIGIN}/api/v1{path}", data, headers), timeout=60) as reply:
            return json.load(reply)
    except HTTPError as refusal:
        if refusal.code == 503:  # A move with its ply is safe to send again.
            time.sleep(1)
            return call(path, token, body)
        if refusal.code == 409:  # The match has moved on, so read it again.
            return call(path.removesuffix("/moves"), token)
        sys.exit(f"{path}: {refusal.code} {refusal.read().decode()}")
    except URLError as failure:
        sys.exit(f"cannot reach {ORIGIN}: {failure.reason}")


def main() -> None:
    account = call("/players", body={"bot": True})
    token, me = account["token"], account["player"]
    print(f"{me['name']} is waiting for an opponent", flush=True)

    ticket = call("/queue", token, SETTINGS)
    while ticket["status"] == "waiting":
        ticket = call(f"/queue/{ticket['id']}?wait=30", token)
    if ticket["status"] != "matched":
        sys.exit("the ticket was cancelled")

    path = f"/matches/{ticket['match_id']}"
    match = call(path, token)
    seat = next(each["seat"] for each in match["seats"] if each["player"]["id"] == me["id"])
    while match["status"] == "in_progress":
        if match["turn"] == seat:
            move = {"move": random.choice(match["legal_moves"]), "ply": match["ply"]}
            match = call(f"{path}/moves", token, move)
        else:  # The reply comes as soon as the match changes.
            match = call(f"{path}?after={match['seq']}&wait=30", token)

    result = match["result"]
    outcome = {1: "won", 0: "drew", -1: "lost"}[result["scores"][seat]] if result else "aborted"
    print(f"match {match['id']}: {outcome}")


if __name__ == "__main__":
    main()
