"""Uses all of the library through a connection that keeps breaking. exercise.mjs does the same."""

import asyncio
import contextlib
import sys

from boardhall import Boardhall, BoardhallError

URL, ADMIN_TOKEN = sys.argv[1:]
GAMES = ["chess", "connect_four", "tic_tac_toe"]


async def refusal(awaitable):
    try:
        await awaitable
    except BoardhallError as error:
        return error.code
    raise AssertionError("it was not refused")


async def count(items):
    return len([item async for item in items])


async def play(admin, match):
    async for state in match.turns():
        stored = await admin.request("GET", f"/matches/{match.id}")
        for field in ("board", "moves", "legal_moves", "position", "seq"):
            assert state[field] == stored[field], field
        assert state.keys() == stored.keys()
        assert match.remaining_ms(match.seat) <= 600_000
        if state["ply"] < 12:
            assert await match.play(state["legal_moves"][state["ply"] * 3 % len(state["legal_moves"])])
        else:
            with contextlib.suppress(BoardhallError):
                await match.resign()
    return await match.finished()


async def main():
    tokens = []

    async def new_token():
        # The first has expired by the time that it is used.
        body = {"external_id": "guest", "name": "guest", "expires_in_ms": None if tokens else 1}
        tokens.append((await admin.create_session(body))["token"])
        await admin.request("GET", "/server")
        return tokens[-1]

    async with Boardhall(URL, ADMIN_TOKEN) as admin, Boardhall(URL) as host, Boardhall(URL, new_token) as guest:
        await host.sign_up({"name": "host"})
        for game in GAMES:
            first = await host.create_match({"game": game, "clock": {"initial_ms": 600_000}})
            second = await guest.join_match(first.id)
            await anext(first.turns())
            assert await refusal(first.play("z9")) == "illegal_move"
            assert await second.play("z9") is False
            for n in range(10):
                await first.say(f"message {n}")
            one, other = await asyncio.gather(play(admin, first), play(admin, second))
            assert one["status"] == "completed" and one["result"] == other["result"]
            assert await count(host.list(f"/matches/{first.id}/chat", limit=3)) == 10
        for _ in range(20):
            await host.request("POST", "/matches", {"game": "chess"})

        assert await count(admin.list("/matches", limit=4)) == 23
        assert await count(admin.list("/admin/players")) == 2
        assert len(tokens) == 2
        page = await anext(admin.events(types=["match.ended"]))
        assert [event["data"]["match"]["game"] for event in page["items"]] == GAMES
        assert await refusal(host.watch("01900000-0000-7000-8000-000000000000")) == "not_found"

        assert await refusal(host.watch("nope")) == "not_found"

        stranger = await host.watch((await guest.create_match({"game": "chess"})).id)
        await admin.request("PATCH", "/admin/players/host", {"password": "a new password"}, idempotency_key="k")
        assert await refusal(stranger.finished()) == "unauthorized"


asyncio.run(main())
