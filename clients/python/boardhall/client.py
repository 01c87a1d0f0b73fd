"""The client: one server, one token, and one socket for all its matches."""

import asyncio
import contextlib
import math
import re
import uuid
from collections.abc import AsyncIterator, Sequence
from typing import Any, cast

from . import schemas
from ._http import Http, Query
from ._socket import Frame, Socket
from ._tokens import Token, TokenSource
from .errors import BoardhallError
from .live_match import LiveMatch

POLL_SECONDS = 30


class Boardhall:
    """Use it in `async with`, or call `close`.

    `token` is a player's or the admin's, or an async function that gets one and is called again when that expires.
    A failed request is repeated for `retry_for` seconds where that is safe, and one try may take `timeout`.
    """

    def __init__(self, url: str, token: Token = None, *, retry_for: float = 30, timeout: float = 15) -> None:
        if not re.match(r"https?://", url.strip(), re.IGNORECASE):
            raise ValueError(f"{url} does not start with http:// or https://")
        self._tokens = TokenSource(token)
        self._http = Http(url.strip().rstrip("/").removesuffix("/api/v1"), self._tokens, retry_for, timeout)
        self._socket = Socket(self._http, self._tokens)
        self._player_id: str | None = None
        self._patience = retry_for + timeout if retry_for < math.inf else None

    async def __aenter__(self) -> "Boardhall":
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def close(self) -> None:
        await self._socket.close()
        await self._http.close()

    async def request(
        self,
        method: str,
        path: str,
        body: object = None,
        *,
        query: Query | None = None,
        idempotency_key: str | None = None,
    ) -> Any:
        """Calls any route under /api/v1. Give your own key to make it safe to repeat after your program restarts."""
        return await self._http.call(method.upper(), path, body, query, idempotency_key)

    async def list(self, path: str, **query: str | float | bool | None) -> AsyncIterator[Any]:
        """Yields every item of a list, a page at a time."""
        while True:
            page = await self.request("GET", path, query=query)
            for item in page["items"]:
                yield item
            if not page["next_cursor"] or page["next_cursor"] == query.get("cursor"):
                return
            query["cursor"] = page["next_cursor"]

    async def sign_up(self, body: schemas.SignUp | None = None) -> schemas.Session:
        """Makes a player, and acts as them from now on."""
        return await self._become(await self.request("POST", "/players", body))

    async def sign_in(self, body: schemas.SignIn) -> schemas.Session:
        """Signs in with a name and password, or an ID token, and acts as that player from now on."""
        return await self._become(await self.request("POST", "/sessions", body))

    async def create_match(self, body: schemas.NewMatch) -> LiveMatch:
        return await self.watch((await self.request("POST", "/matches", body))["id"])

    async def join_match(self, match_id: str) -> LiveMatch:
        await self.request("POST", f"/matches/{_as_id(match_id)}/join")
        return await self.watch(match_id)

    async def find_match(self, body: schemas.NewTicket) -> LiveMatch:
        """Waits in the queue for an opponent, through any restart of the server. Cancelling leaves the queue."""
        known = {match["id"] async for match in self.list("/me/matches")}
        while not (match_id := await self._wait_in_queue(body)):
            await asyncio.sleep(0.5)
            # The ticket or a reply is lost, but a pairing may have been made.
            async for match in self.list("/me/matches"):
                is_paired = not match["organised"] and not any(seat["creator"] for seat in match["seats"])
                if is_paired and match["status"] == "in_progress" and match["id"] not in known:
                    return await self.watch(match["id"])
        return await self.watch(match_id)

    async def watch(self, match_id: str) -> LiveMatch:
        """Follows a match, as a player if the token has a seat in it."""
        match = LiveMatch(_as_id(match_id), await self._find_player_id(), self._http, self._socket)
        self._socket.watch(match.id, match)
        try:
            await asyncio.wait_for(match._loaded(), self._patience)
        except BaseException as error:
            match.close()
            if isinstance(error, asyncio.TimeoutError):
                raise BoardhallError.offline() from error
            raise
        return match

    async def frames(self, *types: str) -> AsyncIterator[Frame]:
        """Yields the socket's frames of these types, such as `invited`, `match_started`, or `ready` after a connect."""
        inbox = _Inbox(types)
        self._socket.listeners.append(inbox)
        self._socket.open()
        try:
            while isinstance(frame := await inbox.queue.get(), dict):
                yield frame
            if frame:
                raise frame
        finally:
            self._socket.listeners.remove(inbox)

    async def create_session(self, body: schemas.ExternalSession) -> schemas.Session:
        """Gets a token for one of your own users, with the admin token."""
        return cast(schemas.Session, await self.request("POST", "/admin/sessions", body))

    async def start_match(self, body: schemas.OrganisedMatch, *, idempotency_key: str | None = None) -> schemas.Match:
        """Starts a match between named players, with the admin token."""
        return cast(schemas.Match, await self.request("POST", "/admin/matches", body, idempotency_key=idempotency_key))

    async def events(
        self, cursor: str | None = None, types: Sequence[schemas.EventType] | schemas.EventType = ()
    ) -> AsyncIterator[schemas.EventPage]:
        """Follows the event feed for ever, with the admin token. Store each `next_cursor` with its page's effects."""
        names = types if isinstance(types, str) else ",".join(types)
        while True:
            query: Query = {"cursor": cursor, "types": names, "wait": POLL_SECONDS}
            page = await self._http.call("GET", "/admin/events", query=query, retry_for=math.inf)
            if page["next_cursor"] != cursor:
                yield page
            cursor = page["next_cursor"]

    async def _wait_in_queue(self, body: schemas.NewTicket) -> str | None:
        """Returns the match's id, or None if it is not known what became of the ticket."""
        ticket = None
        try:
            ticket = await self.request("POST", "/queue", body)
            while ticket["status"] == "waiting":
                ticket = await self.request("GET", f"/queue/{ticket['id']}", query={"wait": POLL_SECONDS})
        except BoardhallError as error:
            if error.is_transient or (ticket and error.code == "not_found"):
                return None
            raise
        except asyncio.CancelledError:
            if ticket:
                with contextlib.suppress(BoardhallError):
                    await self._http.call("DELETE", f"/queue/{ticket['id']}", retry_for=0)
            raise
        if ticket["match_id"] is None:
            raise BoardhallError("not_allowed", "the ticket was cancelled")
        return str(ticket["match_id"])

    async def _become(self, session: schemas.Session) -> schemas.Session:
        self._tokens.set(session["token"])
        self._player_id = session["player"]["id"]
        await self._socket.reconnect()
        return session

    async def _find_player_id(self) -> str | None:
        if self._tokens.given and not self._player_id:
            try:
                self._player_id = (await self.request("GET", "/me"))["id"]
            except BoardhallError as error:
                # The admin token is no player's.
                if error.code != "forbidden":
                    raise
        return self._player_id


def _as_id(text: str) -> str:
    try:
        return str(uuid.UUID(text.strip()))
    except ValueError:
        raise BoardhallError("not_found", f"{text!r} is not the id of a match") from None


class _Inbox:
    def __init__(self, types: Sequence[str]) -> None:
        self.types = types
        self.queue: asyncio.Queue[Frame | Exception | None] = asyncio.Queue()

    def receive(self, frame: Frame) -> None:
        if frame["type"] in self.types:
            self.queue.put_nowait(frame)

    def close(self, error: Exception | None = None) -> None:
        self.queue.put_nowait(error)
