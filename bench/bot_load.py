"""Times the moves of a match between people while many games against level 5 bots go on.

Starts its own server on loopback: python3 bench/bot_load.py [BINARY [BOT_GAMES [SECONDS]]]
"""

import asyncio
import sys
import time

from live_play import Player, play_each_other, report_times, serving

BINARY = sys.argv[1] if len(sys.argv) > 1 else "target/release/boardhall"
BOT_GAMES = int(sys.argv[2]) if len(sys.argv) > 2 else 200
SECONDS = float(sys.argv[3]) if len(sys.argv) > 3 else 30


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


async def main() -> None:
    async with serving(BINARY) as (port, _):
        players = [await Player.sign_up(port) for _ in range(BOT_GAMES + 2)]
        latencies: list[float] = []
        waits: list[float] = []
        games = [play_each_other(players[:2], latencies), *(play_bots(player, waits) for player in players[2:])]
        await report_times(SECONDS, [*games], {"people's moves": latencies, "bots' replies": waits})


if __name__ == "__main__":
    asyncio.run(main())
