#!/usr/bin/env python3
"""Plays the chess bot against a Stockfish of limited strength, and fails if it scores under 50%.

    cargo build --release -p boardhall-bots --example uci
    python3 bench/stockfish.py

Both are separate processes with one thread and the same time for each move. Each opening is played
with both colours. Boardhall's rules referee, and no game is adjudicated.
"""

import argparse
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

OPENINGS = [
    "e2e4 e7e5 g1f3 b8c6 f1b5 a7a6",
    "d2d4 d7d5 c2c4 e7e6",
    "e2e4 c7c5 g1f3 d7d6",
    "d2d4 g8f6 c2c4 g7g6",
    "e2e4 e7e6 d2d4 d7d5",
    "c2c4 e7e5 b1c3 g8f6",
    "e2e4 c7c6 d2d4 d7d5",
    "d2d4 d7d5 c2c4 c7c6",
    "e2e4 e7e5 g1f3 b8c6 f1c4 f8c5",
    "g1f3 d7d5 g2g3 g8f6",
    "e2e4 d7d5 e4d5 d8d5",
    "d2d4 g8f6 c2c4 e7e6 b1c3 f8b4",
    "e2e4 d7d6 d2d4 g8f6",
    "d2d4 f7f5 g2g3 g8f6",
    "e2e4 e7e5 g1f3 g8f6",
    "d2d4 d7d5 c1f4 g8f6",
    "e2e4 c7c5 b1c3 b8c6",
    "c2c4 c7c5 g1f3 g8f6",
    "e2e4 e7e5 g1f3 b8c6 d2d4 e5d4",
    "d2d4 d7d5 c2c4 d5c4",
]


class EngineError(Exception):
    """An engine exited, or rejected a position."""


class Engine:
    """A client for a UCI engine."""

    def __init__(self, commands: IO[str], replies: IO[str]) -> None:
        self.commands = commands
        self.replies = replies
        self.seconds = 0.0
        self.moves = 0

    def send(self, command: str) -> None:
        print(command, file=self.commands, flush=True)

    def request(self, command: str, reply: str) -> str:
        """Sends a command, and returns the rest of the first line that starts with `reply`."""
        self.send(command)
        for line in self.replies:
            if line.startswith("info string error"):
                raise EngineError(line.strip())
            if line.startswith(reply):
                return line.removeprefix(reply).strip()
        raise EngineError(f"an engine ended without answering {command!r}")

    def set_position(self, moves: list[str]) -> None:
        self.send(f"position startpos moves {' '.join(moves)}")

    def choose(self, moves: list[str], millis: int) -> str:
        self.set_position(moves)
        began = time.monotonic()
        chosen = self.request(f"go movetime {millis}", "bestmove").split()[0]
        self.seconds += time.monotonic() - began
        self.moves += 1
        return chosen

    def mean_millis(self) -> float:
        return 1000 * self.seconds / self.moves


@contextmanager
def running_engine(program: Path, options: dict[str, object]) -> Iterator[Engine]:
    with subprocess.Popen([program], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdin and process.stdout
        engine = Engine(process.stdin, process.stdout)
        try:
            print(engine.request("uci", "id name"), options)
            for name, value in options.items():
                engine.send(f"setoption name {name} value {value}")
            yield engine
        finally:
            process.kill()


def play(players: tuple[Engine, Engine], referee: Engine, opening: str, millis: int) -> tuple[float, str]:
    """Plays one game, and returns White's points and how the game ended."""
    for player in players:
        player.send("ucinewgame")
        player.request("isready", "readyok")
    moves = opening.split()
    while True:
        referee.set_position(moves)
        score, _, reason = referee.request("result", "result").partition(" ")
        if score != "*":
            return {"1-0": 1.0, "1/2-1/2": 0.5, "0-1": 0.0}[score], f"{score} {reason} after {len(moves)} plies"
        moves.append(players[len(moves) % 2].choose(moves, millis))


def play_match(bot: Engine, stockfish: Engine, games: int, millis: int) -> float:
    """Returns the bot's share of the points."""
    tally: Counter[float] = Counter()
    for game in range(games):
        is_white = game % 2 == 0
        players = (bot, stockfish) if is_white else (stockfish, bot)
        points, ending = play(players, bot, OPENINGS[game // 2 % len(OPENINGS)], millis)
        tally[points if is_white else 1 - points] += 1
        print(f"game {game + 1}, as {'White' if is_white else 'Black'}: {ending}", flush=True)
    share = (tally[1] + tally[0.5] / 2) / games
    print(f"won {tally[1]}, drew {tally[0.5]}, lost {tally[0]}: {share:.1%}")
    print(f"mean time for a move: Boardhall {bot.mean_millis():.0f} ms, Stockfish {stockfish.mean_millis():.0f} ms")
    return share


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--engine", type=Path, default=Path(__file__).parent.parent / "target/release/examples/uci")
    parser.add_argument("--stockfish", type=Path, default=Path("/usr/games/stockfish"))
    parser.add_argument("--level", type=int, choices=range(1, 6), default=5)
    parser.add_argument("--elo", type=int, default=1800, help="from 1350 to 2850 (default: 1800)")
    parser.add_argument("--games", type=int, default=40)
    parser.add_argument("--millis", type=int, default=50, help="time for each move (default: 50)")
    args = parser.parse_args()
    if args.games < 1 or args.millis < 1:
        parser.error("--games and --millis must be at least 1")
    if not 1350 <= args.elo <= 2850:
        parser.error("--elo must be from 1350 to 2850, or Stockfish would ignore it")
    limited = {"Threads": 1, "UCI_LimitStrength": "true", "UCI_Elo": args.elo}
    try:
        with (
            running_engine(args.engine, {"Level": args.level}) as bot,
            running_engine(args.stockfish, limited) as stockfish,
        ):
            return 0 if play_match(bot, stockfish, args.games, args.millis) >= 0.5 else 1
    except (OSError, EngineError) as cause:
        print(f"error: {cause}", file=sys.stderr)
        return 2


if __name__ == "__main__":
    sys.exit(main())
