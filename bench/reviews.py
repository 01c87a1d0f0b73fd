"""Measures reviews through the API of a server that it starts on loopback. It needs Linux, for CPU times.

python3 bench/reviews.py chess GAMES.pgn [--uci-engine PATH]     against Lichess's marks in that file
python3 bench/reviews.py positions FOLDER                        against Pascal Pons's Connect Four positions
python3 bench/reviews.py connect-four                            how long games of Connect Four take
python3 bench/reviews.py full-queue                              people's moves, while the queue is full
"""

import argparse
import asyncio
import os
import random
import re
import statistics
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from live_play import Player, play_each_other, report_times, serving

SEED = 1
CONNECT_FOUR_GAMES = 100
QUEUE_LENGTH = 200


def cpu_seconds(pid: int) -> float:
    """Of a process and its children, living or not."""
    total = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rsplit(")", 1)[1].split()
        except OSError:
            continue
        if pid in (int(stat.parent.name), int(fields[1])):
            total += sum(map(int, fields[11:15]))
    return total / os.sysconf("SC_CLK_TCK")


async def finished_match(people: list[Player], game: str, moves: list[str]) -> str:
    """Returns its path. If the moves do not end it, a player resigns."""
    match = await people[0].call("/matches", {"game": game, "options": {"draws": "claim"} if game == "chess" else {}})
    path = f"/matches/{match['id']}"
    match = await people[1].call(f"{path}/join", {})
    for move in moves:
        match = await people[match["turn"]].call(f"{path}/moves", {"move": move})
    if match["status"] == "in_progress":
        await people[0].call(f"{path}/resign", {})
    return path


async def reviewed(player: Player, path: str) -> Any:
    review = await player.call(f"{path}/review", {})
    while review["status"] in ("queued", "running"):
        review = await player.call(f"{path}/review?wait=50")
    assert review["status"] == "done", review
    return review


def marked_games(pgn: str) -> Iterator[list[tuple[str, str]]]:
    """Each game's moves, with marks such as `??`. Lichess writes a game's moves on one line."""
    for line in pgn.splitlines():
        if line.startswith("1. "):
            yield re.findall(r"\b([a-hKQRBNO][^\s?!]*)([?!]*)", re.sub(r"\{.*?\}|\(.*?\)", "", line))


async def chess(people: list[Player], pid: int, pgn: Path) -> None:
    pairs: Counter[tuple[str, str | None]] = Counter()
    cpu_before = cpu_seconds(pid)
    for game in marked_games(pgn.read_text()):
        review = await reviewed(people[0], await finished_match(people, "chess", [move for move, _ in game]))
        pairs.update((mark, ours["judgement"]) for (_, mark), ours in zip(game, review["moves"], strict=True))
    theirs = sum(count for (mark, _), count in pairs.items() if mark == "??")
    ours = sum(count for (_, judgement), count in pairs.items() if judgement == "blunder")
    found, unmarked = pairs["??", "blunder"] + pairs["??", "mistake"], pairs["", "blunder"]
    print(f"engine: {review['engine']}")
    print(f"Lichess's blunders marked a mistake or worse: {found} of {theirs} ({found / theirs:.0%})")
    print(f"our blunders that Lichess left unmarked: {unmarked} of {ours} ({unmarked / ours:.0%})")
    print(f"CPU for 40 moves: {(cpu_seconds(pid) - cpu_before) * 80 / pairs.total():.1f} s")


async def positions(player: Player, folder: Path) -> None:
    for file in sorted(folder.glob("Test_L*")):
        lines, agreed, times = file.read_text().splitlines(), 0, []
        for line in lines:
            columns, score = line.split()
            began = time.perf_counter()
            found = await player.call("/games/connect_four/evaluation", {"moves": [str(int(c) - 1) for c in columns]})
            times.append(time.perf_counter() - began)
            lead = int(score) * (-1) ** len(columns)
            agreed += found["exact"] and found["win_percent"] == (100 if lead > 0 else 0 if lead < 0 else 50)
        print(f"{file.name}: {agreed} of {len(lines)} proved and agreed, in {max(times):.2f} s at worst", flush=True)


async def bot_game(player: Player, level: int) -> str:
    """Returns the path of a match against a bot. The player makes one move in four at random, and the rest best."""
    match = await player.call("/matches", {"game": "connect_four", "bot_level": level, "seat": level % 2})
    path = f"/matches/{match['id']}"
    while match["status"] == "in_progress":
        if match["turn"] != level % 2:
            match = await player.call(f"{path}?after={match['seq']}&wait=50")
            continue
        moves = [played["move"] for played in match["moves"]]
        best = (await player.call("/games/connect_four/evaluation", {"moves": moves}))["best"]
        choice = best if random.random() < 0.75 else random.choice(match["legal_moves"])
        match = await player.call(f"{path}/moves", {"move": choice})
    return path


async def connect_four(people: list[Player], binary: str) -> None:
    games = []
    for number in range(CONNECT_FOUR_GAMES):
        match = await people[0].call(await bot_game(people[0], 2 + number % 3))
        games.append([played["move"] for played in match["moves"]])
    times, proved = [], 0
    for moves in games:
        # A new server has no proofs left over from playing the game, or from reviewing another.
        async with serving(binary) as (port, _):
            others = [await Player.sign_up(port) for _ in range(2)]
            path, began = await finished_match(others, "connect_four", moves), time.perf_counter()
            proved += all(move["exact"] for move in (await reviewed(others[0], path))["moves"])
            times.append(time.perf_counter() - began)
    print(f"{len(games)} games, of {statistics.median(map(len, games))} moves at the median; {proved} wholly proved")
    print(f"median {statistics.median(times):.2f} s, worst {max(times):.2f} s")


async def full_queue(people: list[Player]) -> None:
    analysis: Any = {"moves": [], "legal_moves": ["e2e4"]}
    while len(analysis["moves"]) < 80 and analysis["legal_moves"]:
        moves = [played["move"] for played in analysis["moves"]] + [random.choice(analysis["legal_moves"])]
        analysis = await people[0].call("/games/chess/analysis", {"moves": moves})
    paths = [await finished_match(people, "chess", moves) for _ in range(QUEUE_LENGTH)]
    for path in paths:
        await people[0].call(f"{path}/review", {})
    latencies: list[float] = []
    await report_times(30, [play_each_other(people, latencies)], {"people's moves": latencies})


async def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("measure", choices=["chess", "positions", "connect-four", "full-queue"])
    parser.add_argument("data", nargs="?", type=Path)
    parser.add_argument("--binary", default="target/release/boardhall")
    parser.add_argument("--uci-engine", default="")
    arguments = parser.parse_args()
    random.seed(SEED)
    async with serving(arguments.binary, f"--uci-engine={arguments.uci_engine}") as (port, pid):
        people = [await Player.sign_up(port) for _ in range(2)]
        match arguments.measure:
            case "chess":
                await chess(people, pid, arguments.data)
            case "positions":
                await positions(people[0], arguments.data)
            case "connect-four":
                await connect_four(people, arguments.binary)
            case _:
                await full_queue(people)


if __name__ == "__main__":
    asyncio.run(main())
