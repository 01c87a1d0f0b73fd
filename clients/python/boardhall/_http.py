"""Calls the HTTP API, and repeats a request for as long as that is safe."""

import asyncio
import json
import random
import re
import secrets
import time
from collections.abc import Mapping
from typing import Any

import aiohttp

from ._tokens import TokenSource
from .errors import BoardhallError

Query = Mapping[str, str | float | bool | None]

# These take an Idempotency-Key.
MAKES_SOMETHING = re.compile(
    r"/(players|sessions|me/tokens|tournaments|reports|matches|matches/[^/]+/chat"
    r"|admin/(players|sessions|matches|webhooks))"
)
# These do the same however often they are sent.
REPEATABLE_POST = re.compile(r"/(pgn|games/[^/]+/analysis|matches/[^/]+/join)")
NETWORK_ERRORS = (aiohttp.ClientError, asyncio.TimeoutError, OSError)


def backoff(failures: int) -> float:
    """Seconds to wait. Jitter keeps many clients from coming back at the same instant."""
    return min(0.2 * 2.0 ** min(failures, 10), 2) * random.uniform(0.5, 1)


class Http:
    def __init__(self, url: str, tokens: TokenSource, retry_for: float, timeout: float) -> None:
        self.base = f"{url}/api/v1"
        self._tokens = tokens
        self._retry_for = retry_for
        self._timeout = timeout
        self._session: aiohttp.ClientSession | None = None

    @property
    def session(self) -> aiohttp.ClientSession:
        """Made at first use, since it needs a running event loop."""
        if self._session and self._session.closed:
            raise RuntimeError("this Boardhall client has been closed")
        self._session = self._session or aiohttp.ClientSession()
        return self._session

    async def close(self) -> None:
        if self._session:
            await self._session.close()

    async def call(
        self,
        method: str,
        path: str,
        body: object = None,
        query: Query | None = None,
        idempotency_key: str | None = None,
        retry_for: float | None = None,
    ) -> Any:
        if idempotency_key is None and method == "POST" and MAKES_SOMETHING.fullmatch(path):
            idempotency_key = secrets.token_hex(18)
        is_safe = idempotency_key is not None or is_repeatable(method, path, body)
        deadline, failures, may_renew, may_be_done = None, 0, True, False
        while True:
            token = await self._tokens.get()
            try:
                return await self._send(method, path, body, query or {}, token, idempotency_key)
            except BoardhallError as error:
                if method == "DELETE" and may_be_done and error.code == "not_found":
                    return ""
                if error.code == "unauthorized" and may_renew and await self._tokens.renew(token):
                    may_renew = False
                    continue
                # After any other failure than this, the outcome is unknown.
                may_be_done |= error.code != "rate_limited"
                pause = max(backoff(failures), error.retry_after)
                deadline = deadline or time.monotonic() + (self._retry_for if retry_for is None else retry_for)
                if not error.is_transient or (may_be_done and not is_safe) or time.monotonic() + pause > deadline:
                    raise
            failures += 1
            await asyncio.sleep(pause)

    async def _send(
        self, method: str, path: str, body: object, query: Query, token: str | None, key: str | None
    ) -> Any:
        headers = {"authorization": token and f"Bearer {token}", "idempotency-key": key}
        params = {name: v if isinstance(v, str) else json.dumps(v) for name, v in query.items() if v is not None}
        try:
            async with self.session.request(
                method,
                self.base + path,
                params=params,
                data=body if body is None or isinstance(body, str | bytes) else json.dumps(body),
                headers={name: value for name, value in headers.items() if value},
                timeout=aiohttp.ClientTimeout(self._timeout + float(query.get("wait") or 0)),
            ) as response:
                text = await response.text()
        except NETWORK_ERRORS as error:
            raise BoardhallError.offline() from error
        if response.ok:
            return json.loads(text) if response.content_type == "application/json" else text
        if response.content_type != "application/problem+json":
            if response.status == 404:
                raise BoardhallError("not_found", f"there is no Boardhall server at {self.base}")
            raise BoardhallError("offline", f"something other than the server replied {response.status}")
        problem = json.loads(text)
        raise BoardhallError(problem["code"], problem["detail"], float(response.headers.get("retry-after", 0)))


def is_repeatable(method: str, path: str, body: object) -> bool:
    if method != "POST":
        return method != "PATCH"
    has_ply = path.endswith("/moves") and isinstance(body, dict) and body.get("ply") is not None
    return has_ply or REPEATABLE_POST.fullmatch(path) is not None
