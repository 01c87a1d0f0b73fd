"""A server on loopback and people who play on it, for benchmarks of what runs beside live play."""

import asyncio
import json
import random
import statistics
import tempfile
from collections.abc import AsyncIterator, Awaitable
from contextlib import asynccontextmanager
from time import perf_counter
from typing import Any

WARM_UP_SECONDS = 3


class Player:
    """A client for one account, on one keep-alive connection."""

    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self.reader, self.writer, self.authorization = reader, writer, ""

    @staticmethod
    async def sign_up(port: int) -> "Player":
        player = Player(*await asyncio.open_connection("127.0.0.1", port))
        token = (await player.call("/players", {}))["token"]
        player.authorization = f"Authorization: Bearer {token}\r\n"
        return player

    async def call(self, path: str, body: object = None) -> Any:
        method, text = ("GET", "") if body is None else ("POST", json.dumps(body))
        head = f"{method} /api/v1{path} HTTP/1.1\r\nHost: localhost\r\n{self.authorization}"
        self.writer.write(f"{head}Content-Length: {len(text)}\r\n\r\n{text}".encode())
        reply = (await self.reader.readuntil(b"\r\n\r\n")).decode().lower()
        length = int(reply.split("content-length: ")[1].split()[0])
        payload = json.loads(await self.reader.readexactly(length))
        if not reply.startswith("http/1.1 2"):
            raise RuntimeError(f"{path}: {payload}")
        return payload

    async def move(self, match: Any) -> Any:
        move = {"move": random.choice(match["legal_moves"])}
        return await self.call(f"/matches/{match['id']}/moves", move)


async def play_each_other(people: list[Player], latencies: list[float]) -> None:
    while True:
        match = await people[0].call("/matches", {"game": "chess"})
        match = await people[1].call(f"/matches/{match['id']}/join", {})
        while match["status"] == "in_progress":
            sent = perf_counter()
            match = await people[match["turn"]].move(match)
            latencies.append(perf_counter() - sent)
            await asyncio.sleep(0.02)


@asynccontextmanager
async def serving(binary: str, *more_flags: str) -> AsyncIterator[tuple[int, int]]:
    """Yields the server's port and process id."""
    with tempfile.TemporaryDirectory() as folder:
        flags = f"--listen 127.0.0.1:0 --rate-limits off --log warn --database-url sqlite://{folder}/db".split()
        server = await asyncio.create_subprocess_exec(binary, *flags, *more_flags, stdout=asyncio.subprocess.PIPE)
        try:
            assert server.stdout
            yield int((await server.stdout.readline()).rsplit(b":", 1)[1]), server.pid
        finally:
            server.terminate()
            await server.wait()


async def report_times(seconds: float, work: list[Awaitable[None]], samples: dict[str, list[float]]) -> None:
    """Runs endless `work`, which adds to `samples`, and prints their percentiles."""
    playing = asyncio.gather(*work)
    await asyncio.wait([playing], timeout=WARM_UP_SECONDS)
    for times in samples.values():
        times.clear()
    await asyncio.wait([playing], timeout=seconds)
    if playing.done():
        playing.result()
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    for name, times in samples.items():
        ms = statistics.quantiles([taken * 1000 for taken in times], n=100)
        print(f"{name}: {len(times)}, p50 {ms[49]:.1f} ms, p99 {ms[98]:.1f} ms")
