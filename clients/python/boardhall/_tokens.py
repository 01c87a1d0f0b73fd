"""Holds the token that requests and the socket share."""

import asyncio
from collections.abc import Awaitable, Callable

Token = str | Callable[[], Awaitable[str]] | None


class TokenSource:
    def __init__(self, given: Token) -> None:
        self.given = given
        self._fetched: str | None = None
        self._fetching = asyncio.Lock()

    def set(self, given: Token) -> None:
        self.given, self._fetched = given, None

    async def get(self) -> str | None:
        if not callable(self.given):
            return self.given
        async with self._fetching:
            self._fetched = self._fetched or await self.given()
            return self._fetched

    async def renew(self, refused: str | None) -> bool:
        """Notes that the server has refused a token, and returns whether there is another to try."""
        if self._fetched == refused:
            self._fetched = None
        return await self.get() != refused
