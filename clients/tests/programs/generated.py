"""Plays through the client that openapi-python-client makes of openapi.yaml."""

import io
import sys

from api import AuthenticatedClient, Client, models
from api.api.events import list_events
from api.api.games import read_pgn
from api.api.matches import create_match, export_match, list_matches
from api.api.play import join_match, play_move
from api.api.players import sign_up
from api.types import File

url, admin_token = sys.argv[1:]
anyone = Client(url)
seats = [AuthenticatedClient(url, sign_up.sync(client=anyone, body=models.SignUp()).token) for _ in range(2)]
new = models.NewMatch.from_dict({"game": "chess", "options": {"draws": "claim"}, "clock": {"initial_ms": 60_000}})
match = create_match.sync(client=seats[0], body=new, idempotency_key="k")
match = join_match.sync(match.id, client=seats[1])
for move in ("f3", "e5", "g4", "Qh4"):
    match = play_move.sync(match.id, client=seats[match.turn], body=models.NewMove(move))

assert play_move.sync(match.id, client=seats[0], body=models.NewMove("e4")).code == models.ErrorCode.NOT_IN_PROGRESS
assert list_matches.sync(client=anyone).items[0].options["draws"] == "claim"
assert list_events.sync(client=AuthenticatedClient(url, admin_token)).items[-1].data.match.id == match.id
pgn = export_match.sync(match.id, client=anyone)
assert len(read_pgn.sync(client=anyone, body=File(io.BytesIO(pgn.encode()))).games[0].moves) == 4
print(match.result.reason)
