"""One match, kept up to date from the socket."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from typing import cast

from ._http import Http
from ._match_events import board_of, match_after
from ._socket import Frame, Socket
from .errors import BoardhallError
from .schemas import ChatMessage, ClaimKind, Match, OfferKind

MOVED_ON = ("stale_move", "not_your_turn", "not_in_progress")


class LiveMatch:
    """Use `Boardhall.watch` to get one."""

    state: Match
    """Each change replaces it with a new dictionary."""

    def __init__(self, match_id: str, player_id: str | None, http: Http, socket: Socket) -> None:
        self.id = match_id
        self.messages: list[ChatMessage] = []
        self._player_id = player_id
        self._http = http
        self._socket = socket
        self._changed = asyncio.Event()
        self._closed_by: Exception | None = None
        self._clock_received_at = 0.0
        self._awaits_snapshot = True
        self._snapshots = 0
        self._refusals = 0

    @property
    def seat(self) -> int | None:
        """The viewer's seat."""
        own = (seat for seat in self.state["seats"] if seat["player"] and seat["player"]["id"] == self._player_id)
        return next((seat["seat"] for seat in own), None)

    @property
    def is_over(self) -> bool:
        return self.state["status"] in ("completed", "aborted")

    @property
    def may_move(self) -> bool:
        return self.seat is not None and self.state["turn"] == self.seat

    def remaining_ms(self, seat: int) -> float | None:
        """A seat's time left at this moment, or None in an untimed match."""
        clock = self.state["clock"]
        if clock is None:
            return None
        elapsed = time.monotonic() - self._clock_received_at if clock.get("running") == seat else 0
        return max(0, clock["remaining_ms"][seat] - 1000 * elapsed)

    async def turns(self) -> AsyncIterator[Match]:
        """Yields the match each time that it is the viewer's turn, until it is over."""
        answered = None

        def is_asked() -> bool:
            return self.may_move and not self._awaits_snapshot and answered != (self.state["seq"], self._refusals)

        while True:
            await self.until(lambda: self.is_over or is_asked())
            if self.is_over:
                return
            answered = (self.state["seq"], self._refusals)
            yield self.state

    async def finished(self) -> Match:
        await self.until(lambda: self.is_over)
        return self.state

    async def until(self, holds: Callable[[], bool]) -> None:
        """Waits for a condition, which is tried again after each frame."""
        while not holds():
            if self._closed_by:
                raise self._closed_by
            self._changed.clear()
            await self._changed.wait()

    async def play(self, move: str, ply: int | None = None) -> bool:
        """Plays a move, and sends it again after any lost connection. An illegal move is an error.

        `ply` is that of the position which it was chosen for. Returns True once the move is stored, and False if the
        match has moved on without it.
        """
        if self._closed_by:
            raise self._closed_by
        seat, before = self.seat, self.state
        if seat is None:
            raise BoardhallError("forbidden", "you have no seat in this match")
        if not self.may_move or ply not in (None, before["ply"]):
            return False

        def is_settled() -> bool:
            return (self.state["ply"], self.state["position"], self.state["turn"]) != (
                before["ply"],
                before["position"],
                seat,
            )

        while not is_settled():
            snapshots = self._snapshots
            try:
                if self._socket.is_ready:
                    await self._socket.request(
                        {"type": "move", "match_id": self.id, "move": move, "ply": before["ply"]}
                    )
            except BoardhallError as error:
                if error.code in MOVED_ON or not error.is_transient:
                    self._refusals += 1
                    if error.code not in MOVED_ON:
                        raise
                    self._resync()
                    return False
                if error.code != "offline":
                    await asyncio.sleep(1)
                    continue
            # The snapshot after a reconnect says whether the move arrived.
            await self.until(lambda: is_settled() or self._snapshots != snapshots)  # noqa: B023
        return any(played["seat"] == seat for played in self.state["moves"][before["ply"] :][:1])

    async def say(self, text: str) -> ChatMessage:
        return cast(ChatMessage, await self._http.call("POST", f"/matches/{self.id}/chat", {"text": text}))

    async def resign(self) -> Match:
        return await self._command("POST", "resign")

    async def abort(self) -> Match:
        return await self._command("POST", "abort")

    async def offer(self, kind: OfferKind) -> Match:
        """Offers, or accepts."""
        return await self._command("POST", f"offers/{kind}")

    async def decline(self, kind: OfferKind) -> Match:
        """Declines, or withdraws."""
        return await self._command("DELETE", f"offers/{kind}")

    async def claim(self, kind: ClaimKind) -> Match:
        return await self._command("POST", f"claims/{kind}")

    def close(self, error: Exception | None = None) -> None:
        """Stops following the match. It does not resign."""
        self._closed_by = self._closed_by or error or RuntimeError("the match is no longer followed")
        self._socket.unwatch(self.id, self)
        self._changed.set()

    def receive(self, frame: Frame) -> None:
        """Takes the socket's next frame."""
        if frame["type"] == "snapshot":
            self._awaits_snapshot, self.messages = False, frame["chat"]
            self._snapshots += 1
            self._set_state(frame["match"])
        elif self._awaits_snapshot:
            return
        elif frame["type"] == "presence":
            seats = [seat | {"connected": frame["connected"][seat["seat"]]} for seat in self.state["seats"]]
            self.state = self.state | {"seats": seats}
        elif frame["type"] == "chat":
            message = {name: value for name, value in frame.items() if name not in ("type", "match_id")}
            self.messages = [*self.messages[-99:], cast(ChatMessage, message)]
        elif frame["type"] == "chat_removed":
            self.messages = [it for it in self.messages if (it["channel"], it["n"]) != (frame["channel"], frame["n"])]
        elif frame["type"] in ("played", "changed") and frame["seq"] > self.state["seq"]:
            if frame["seq"] > self.state["seq"] + 1:
                return self._resync()
            self._set_state(match_after(self.state, frame))
            # Only a snapshot has the board of a game that is not built in, and the date of a last move.
            if not board_of(self.state["game"], self.state["position"]) or (
                self.is_over and not self.state["ended_at"]
            ):
                self._resync()
        self._changed.set()

    async def _loaded(self) -> None:
        await self.until(lambda: self._snapshots > 0)

    async def _command(self, method: str, path: str) -> Match:
        return cast(Match, await self._http.call(method, f"/matches/{self.id}/{path}"))

    def _set_state(self, state: Match) -> None:
        self.state, self._clock_received_at = state, time.monotonic()

    def _resync(self) -> None:
        self._awaits_snapshot = True
        self._socket.resync(self.id)
