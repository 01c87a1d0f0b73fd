"""It is only checked. mypy fails on an ignore that is not needed, so each marked line must be refused."""

from boardhall import Boardhall


async def main(hall: Boardhall) -> str | None:
    match = await hall.create_match({"game": "chess", "options": {"variant": "chess960"}})
    await hall.create_match({"game": "chess", "ratd": True})  # type: ignore
    await match.offer("tea")  # type: ignore
    return match.state["tag"]
