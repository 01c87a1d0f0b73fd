"""Times the moves of a match between people while many games against level 5 bots go on.

Starts its own server on loopback: python3 bench/bot_load.py [BINARY [BOT_GAMES [SECONDS]]]
"""

import asyncio
import json
import random
import statistics
import sys
import tempfile
import time
from typing import Any

BINARY = sys.argv[1] if len(sys.argv) > 1 else "target/release/boardhall"
BOT_GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 200
SECONDS = float(sys.argv[3]) if len(sys.argv) > 3 else 30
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


async def play_bots(player: Player, waits: list[float]) -> None:
    """Replies at once, so that the bot is always the one thinking."""
    while True:
        match = await player.call("/matches", {"game": "chess", "bot_level": 5})
        while match["status"] == "in_progress":
            if match["turn"] == 0:
                match = await player.move(match)
                continue
            asked = time.perf_counter()
            match = await player.call(f"/matches/{match['id']}?after={match['seq']}&wait=50")
            waits.append(time.perf_counter() - asked)


async def play_each_other(people: list[Player], latencies: list[float]) -> None:
    while True:
        match = await people[0].call("/matches", {"game": "chess"})
        match = await people[1].call(f"/matches/{match['id']}/join", {})
        while match["status"] == "in_progress":
            sent = time.perf_counter()
            match = await people[match["turn"]].move(match)
            latencies.append(time.perf_counter() - sent)
            await asyncio.sleep(0.02)


async def measure(port: int) -> None:
    players = [await Player.sign_up(port) for _ in range(BOT_GAMES + 2)]
    latencies: list[float] = []
    waits: list[float] = []
    games = [play_each_other(players[:2], latencies), *(play_bots(p, waits) for p in players[2:])]
    playing = asyncio.gather(*games)
    await asyncio.wait([playing], timeout=WARM_UP_SECONDS)
    latencies.clear()
    waits.clear()
    await asyncio.wait([playing], timeout=SECONDS)
    if playing.done():
        playing.result()
    playing.cancel()
    await asyncio.gather(playing, return_exceptions=True)
    for name, times in [("people's moves", latencies), ("bots' replies", waits)]:
        ms = statistics.quantiles([seconds * 1000 for seconds in times], n=100)
        print(f"{name}: {len(times)}, p50 {ms[49]:.1f} ms, p99 {ms[98]:.1f} ms")


async def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        flags = f"--listen 127.0.0.1:0 --rate-limits off --log warn --database-url sqlite://{folder}/db"
        server = await asyncio.create_subprocess_exec(BINARY, *flags.split(), stdout=asyncio.subprocess.PIPE)
        try:
            assert server.stdout
            await measure(int((await server.stdout.readline()).rsplit(b":", 1)[1]))
        finally:
            server.terminate()
            await server.wait()


if __name__ == "__main__":
    asyncio.run(main())
