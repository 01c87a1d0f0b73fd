"""Measures the cost of many spectators, more live matches and more stored matches."""

import os
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from pathlib import Path
from statistics import median

from comparison import harness, metrics

from . import seed
from .probes import Client, background_load

Metrics = dict[str, float]
PAGE = 20
READS = {
    "lobby ms": f"/matches?status=waiting&limit={PAGE}",
    "history ms": f"/matches?player=past7&limit={PAGE}",
    "leaderboard ms": f"/leaderboards/connect_four?limit={PAGE}",
}


def crowd(command: harness.Command) -> None:
    """Plays over 1,000 moves of chess at one table, with nobody watching and then before a crowd."""
    for spectators in (0, 5000):
        print(f"playing for 130 s before {spectators:,} spectators", file=sys.stderr)
        flags = f"--game chess --matches 1 --rate 8 --spectators {spectators} --head-start 2 --seconds 130"
        with harness.temp_dir_on_disk() as folder, harness.running_server(command, folder) as server:
            report = harness.load(server, flags.split())
        latency = ", ".join(f"{name} {ms:.1f} ms" for name, ms in (report["latency_ms"] or {}).items())
        print(f"{report['moves']:,} moves before {spectators:,} spectators: {latency}")
    print(f"{(metrics.cpu(report) or 0) / spectators:.1f} µs of CPU a move and spectator")


def live(command: harness.Command, rounds: int) -> None:
    found: dict[str, list[Metrics]] = {}
    for _ in range(rounds):
        for matches in (500, 5000):
            with harness.temp_dir_on_disk() as folder:
                prepare(command, folder, 10_000)
                found.setdefault(f"{matches:,} live", []).append(measure(command, folder, matches))
    print_comparison(found)


def stored(command: harness.Command, rounds: int) -> None:
    found: dict[str, list[Metrics]] = {}
    with ExitStack() as stack:
        folders = {matches: stack.enter_context(harness.temp_dir_on_disk()) for matches in (100_000, 1_000_000)}
        for matches, folder in folders.items():
            prepare(command, folder, matches)
        for _ in range(rounds):
            for matches, folder in folders.items():
                found.setdefault(f"{matches:,} stored", []).append(measure(command, folder, 500))
    print_comparison(found)


def prepare(command: harness.Command, folder: Path, matches: int) -> None:
    with harness.running_server(command, folder) as server:
        harness.load(server, ["--matches", "50", "--rated", "--warm-up", "0", "--seconds", "1"])
        client = Client(server)
        for _ in range(PAGE):
            client.send("/matches", {"game": "chess"}, client.call("/players", {})["token"])
    seed.add_matches(folder, matches)
    os.sync()


def measure(command: harness.Command, folder: Path, matches: int) -> Metrics:
    """Returns the CPU cost when saturated, and the median read latency at 1,000 moves a second."""
    with harness.running_server(command, folder) as server:
        with background_load(server, f"--matches {matches} --rate 1000 --warm-up 0 --seconds 600".split()):
            client = Client(server)
            reads = {name: median(time_read(client, path) for _ in range(500)) for name, path in READS.items()}
        report = harness.load(server, f"--matches {matches} --warm-up 1 --seconds 4".split())
    return {"CPU µs a move": metrics.cpu(report) or 0, **reads}


def time_read(client: Client, path: str) -> float:
    began = time.perf_counter()
    page = client.call(path)
    took = time.perf_counter() - began
    if len(page["items"]) != PAGE:
        raise harness.BenchError(f"{path} did not fill its page")
    return 1000 * took


def print_comparison(found: Mapping[str, Sequence[Metrics]]) -> None:
    (small, smalls), (large, larges) = found.items()
    print(f"{'':16}{small:>18}{large:>18}{'ratio':>8}")
    for name in smalls[0]:
        before, after = (median(one[name] for one in rounds) for rounds in (smalls, larges))
        print(f"{name:16}{before:18.2f}{after:18.2f}{after / before:8.2f}")
