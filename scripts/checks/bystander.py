"""An ordinary match, played in a process of its own, whose moves must stay quick whatever other clients do."""

import multiprocessing
import statistics
import time
from multiprocessing.connection import Connection

from .client import Client, require, start_match
from .long_games import CELLS, LONG_GAME
from .websocket import WebSocket

MOST_P99_MS = 50
PAUSE_SECONDS = 0.02


def keep_playing(client: Client, control: Connection) -> None:
    """Answers each message on `control` with the times from a move to its event, since the message before."""
    players, waits = (client.signed_up(), client.signed_up()), []
    while True:
        match_id = start_match(*players, **LONG_GAME)
        with WebSocket(client) as spectator:
            require(spectator.request(type="watch", match_id=match_id) == "ok", "could not watch")
            for ply, cell in enumerate(CELLS):
                sent = time.monotonic()
                players[ply % 2].post(f"/matches/{match_id}/moves", move=cell, ply=ply).expect(200)
                require(spectator.wait_for("moved")["move"] == cell, f"the spectator missed move {ply}")
                waits.append((time.monotonic() - sent) * 1000)
                if control.poll(PAUSE_SECONDS):
                    control.recv()
                    control.send(waits)
                    waits.clear()
        players[0].post(f"/matches/{match_id}/resign").expect(200)


class Bystander:
    def __init__(self, client: Client) -> None:
        self._control, theirs = multiprocessing.Pipe()
        self._process = multiprocessing.Process(target=keep_playing, args=(client.at(2), theirs), daemon=True)
        self._process.start()
        theirs.close()

    def __enter__(self) -> "Bystander":
        return self

    def __exit__(self, *_: object) -> None:
        self._process.kill()

    def restart(self) -> list[float]:
        self._control.send(None)
        waits: list[float] = self._control.recv()
        return waits

    def report(self) -> bool:
        waits = self.restart()
        p99 = statistics.quantiles(waits, n=100, method="inclusive")[-1]
        passed = p99 < MOST_P99_MS
        figures = f"median {statistics.median(waits):.0f} ms, p99 {p99:.0f} ms, worst {max(waits):.0f} ms"
        print(f"{'ok    ' if passed else 'FAILED'}   beside it, {len(waits)} moves: {figures}", flush=True)
        return passed
