"""One WebSocket. After a disconnect, it reconnects, signs in and watches its matches again."""

import asyncio
import contextlib
import itertools
import logging
from collections.abc import Coroutine
from typing import Any, Protocol

import aiohttp

from ._http import NETWORK_ERRORS, Http, backoff
from ._tokens import TokenSource
from .errors import BoardhallError

Frame = dict[str, Any]

QUERY = "lean=true&fields=notation,captured,position,legal_moves,in_check"
# A ping goes out after this many seconds of silence, and must be answered in half as long.
HEARTBEAT = 4
CONNECT_TIMEOUT = 10


class Watcher(Protocol):
    def receive(self, frame: Frame) -> None: ...
    def close(self, error: Exception | None = None) -> None: ...


class Socket:
    def __init__(self, http: Http, tokens: TokenSource) -> None:
        self._http = http
        self._tokens = tokens
        self._ws: aiohttp.ClientWebSocketResponse | None = None
        self._watchers: dict[str, list[Watcher]] = {}
        self._answers: dict[int, asyncio.Future[BoardhallError | None]] = {}
        self._ids = itertools.count(1)
        self._running: asyncio.Task[None] | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self.is_ready = False
        # Called with every frame that is no answer, and with `{"type": "ready"}` after each connection.
        self.listeners: list[Watcher] = []

    def open(self) -> None:
        if self._running is None or self._running.done():
            self._running = asyncio.create_task(self._run())

    async def reconnect(self) -> None:
        if self._ws:
            await self._ws.close()

    async def close(self) -> None:
        self._close_watchers(None)
        tasks = [*self._tasks, *filter(None, [self._running])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def spawn(self, work: Coroutine[Any, Any, None]) -> None:
        """Runs `work` until it ends or the socket is closed."""
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def watch(self, match_id: str, watcher: Watcher) -> None:
        """A snapshot comes first, and again after each reconnect."""
        self._watchers.setdefault(match_id, []).append(watcher)
        self.resync(match_id)
        self.open()

    def unwatch(self, match_id: str, watcher: Watcher) -> None:
        watchers = self._watchers.get(match_id, [])
        if watcher in watchers:
            watchers.remove(watcher)
        if not watchers:
            self._watchers.pop(match_id, None)
            self.resync(match_id)

    def resync(self, match_id: str) -> None:
        """Asks for a fresh snapshot of a match, or for no more of its frames if nothing watches it."""
        if self.is_ready:
            self.spawn(self._resync(match_id))

    async def request(self, frame: Frame) -> None:
        """Sends a frame and waits for its answer. After `offline`, the outcome is unknown."""
        if self._ws is None:
            raise BoardhallError.offline()
        request_id = next(self._ids)
        answer = self._answers[request_id] = asyncio.get_running_loop().create_future()
        try:
            await self._ws.send_json({**frame, "id": request_id})
            refusal = await answer
        except NETWORK_ERRORS as error:
            raise BoardhallError.offline() from error
        finally:
            del self._answers[request_id]
        if refusal:
            raise refusal

    async def _resync(self, match_id: str) -> None:
        try:
            await self.request({"type": "watch" if match_id in self._watchers else "unwatch", "match_id": match_id})
        except BoardhallError as error:
            if not error.is_transient:
                for watcher in self._watchers.pop(match_id, []):
                    watcher.close(error)
            elif error.code != "offline":
                await asyncio.sleep(1)
                self.resync(match_id)

    async def _run(self) -> None:
        failures = 0
        try:
            while True:
                with contextlib.suppress(*NETWORK_ERRORS):
                    failures = 0 if await self._serve_connection() else failures
                await asyncio.sleep(backoff(failures))
                failures += 1
        except Exception as error:
            self._close_watchers(error)

    async def _serve_connection(self) -> bool:
        """Returns once the connection is lost, with whether it ever was ready."""
        try:
            token = await self._tokens.get()
        except Exception:
            logging.getLogger("boardhall").warning("the function that gets tokens failed; trying again", exc_info=True)
            return False
        connecting = self._http.session.ws_connect(f"{self._http.base}/ws?{QUERY}", heartbeat=HEARTBEAT)
        ws = self._ws = await asyncio.wait_for(connecting, CONNECT_TIMEOUT)
        reading = asyncio.create_task(self._read(ws))
        try:
            if token:
                await self.request({"type": "auth", "token": token})
            self.is_ready = True
            for match_id in self._watchers:
                self.resync(match_id)
            self._receive({"type": "ready"})
            await reading
            return True
        except BoardhallError as error:
            if error.is_transient or (error.code == "unauthorized" and await self._has_another_token(token)):
                return False
            raise
        finally:
            self._disconnect()
            reading.cancel()
            await ws.close()

    async def _has_another_token(self, refused: str | None) -> bool:
        try:
            return await self._tokens.renew(refused)
        except Exception:
            # The next connection asks again.
            return True

    async def _read(self, ws: aiohttp.ClientWebSocketResponse) -> None:
        try:
            async for message in ws:
                if message.type == aiohttp.WSMsgType.TEXT:
                    self._receive(message.json())
        finally:
            if self._ws is ws:
                self._disconnect()

    def _disconnect(self) -> None:
        self._ws, self.is_ready = None, False
        for answer in self._answers.values():
            if not answer.done():
                answer.set_result(BoardhallError.offline())

    def _receive(self, frame: Frame) -> None:
        if frame["type"] in ("ok", "error"):
            answer = self._answers.get(frame["id"])
            if answer and not answer.done():
                answer.set_result(BoardhallError(frame["code"], frame["detail"]) if frame["type"] == "error" else None)
            return
        for watcher in [*self.listeners, *self._watchers.get(frame.get("match_id", ""), [])]:
            watcher.receive(frame)
        # The server moves a watch on to the rematch, but a live match stays with its own game.
        if frame.get("cause") == "rematch":
            self.resync(frame["match_id"])
            self.resync(frame["rematch_id"])

    def _close_watchers(self, error: Exception | None) -> None:
        self.is_ready = False
        for watcher in [*self.listeners, *itertools.chain(*self._watchers.values())]:
            watcher.close(error)
