"""A whole player, on the client library: python3 player.py [http://127.0.0.1:8080]"""

import asyncio
import random
import sys

from boardhall import Boardhall


async def main() -> None:
    async with Boardhall(sys.argv[1] if len(sys.argv) > 1 else "http://127.0.0.1:8080") as hall:
        await hall.sign_up()
        match = await hall.find_match({"game": "connect_four", "clock": {"initial_ms": 60_000}})
        async for state in match.turns():
            await match.play(random.choice(state["legal_moves"]), state["ply"])
        print(f"seat {match.seat}, result {match.state['result']}")


asyncio.run(main())
