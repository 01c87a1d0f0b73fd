"""Compares Boardhall with a bare relay, Colyseus and boardgame.io, each alone on one core.

Every figure comes from a freshly started server. The servers take turns within each round, and the
tables show medians. Times differ between runs, so compare only figures from the same one. The last
line is JSON. Needs Linux, two cores, cargo and Node.js; run nothing else meanwhile.
"""

import argparse
import json
import sys
from dataclasses import dataclass
from pathlib import Path

from . import harness, metrics, servers


@dataclass(frozen=True)
class Benchmark:
    title: str
    flags: str
    timing: str
    quick_timing: str
    servers: tuple[str, ...]
    quick_servers: tuple[str, ...]


BENCHMARKS = {
    "saturated": Benchmark(
        title="Saturated: 500 matches in a closed loop",
        flags="--matches 500",
        timing="--warm-up 3 --seconds 8",
        # Node.js needs as long to compile its hot code, however short the measurement.
        quick_timing="--warm-up 3 --seconds 3",
        servers=servers.NAMES,
        quick_servers=("relay", "colyseus", "boardgame.io", "boardhall", "lean", "postgres"),
    ),
    "paced": Benchmark(
        title="Paced: 1,000 moves a second over 500 matches",
        flags="--matches 500 --rate 1000",
        timing="--warm-up 3 --seconds 10",
        quick_timing="--warm-up 0.5 --seconds 3",
        servers=tuple(name for name in servers.NAMES if name not in ("queue", "two-threads")),
        quick_servers=("boardhall", "postgres"),
    ),
    "memory": Benchmark(
        title="Memory: 10,000 seated sockets",
        flags="--matches 5000 --hold",
        timing="--warm-up 0 --seconds 5",
        quick_timing="--warm-up 0 --seconds 0.5",
        servers=tuple(name for name in servers.NAMES if name not in ("http", "queue", "two-threads")),
        quick_servers=("boardhall", "postgres"),
    ),
}


def parse_arguments() -> argparse.Namespace:
    choices = [*servers.NAMES, *BENCHMARKS]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--quick", action="store_true", help="one short round of the main measures")
    parser.add_argument("--rounds", type=int, help="how many times to measure everything (default: 3)")
    parser.add_argument("--only", default="", metavar="NAME,NAME", help=f"servers and measures: {', '.join(choices)}")
    parser.add_argument("--binary", type=Path, help="the Boardhall to measure (default: a fresh release build)")
    parser.add_argument(
        "--postgres",
        metavar="URL",
        help="also run on this local PostgreSQL, in scratch databases; needs psql and a superuser",
    )
    arguments = parser.parse_args()
    arguments.only = [name for name in arguments.only.split(",") if name]
    if unknown := [name for name in arguments.only if name not in choices]:
        parser.error(f"--only takes {', '.join(choices)}, not {unknown[0]}")
    if "postgres" in arguments.only and not arguments.postgres:
        parser.error("--only postgres needs --postgres URL")
    if arguments.rounds is None:
        arguments.rounds = 1 if arguments.quick else 3
    if arguments.rounds < 1:
        parser.error("--rounds must be at least 1")
    if arguments.binary:
        arguments.binary = Path(harness.require(arguments.binary.absolute()))
    return arguments


def compare() -> None:
    arguments = parse_arguments()
    chosen = [name for name in servers.NAMES if name in arguments.only]
    names = chosen or [name for name in servers.NAMES if name != "postgres" or arguments.postgres]
    benchmarks = [name for name in BENCHMARKS if name in arguments.only] or list(BENCHMARKS)
    usual = {key: each.quick_servers if arguments.quick else each.servers for key, each in BENCHMARKS.items()}
    entrants = {key: [name for name in names if chosen or name in usual[key]] for key in benchmarks}
    wanted = [name for name in names if any(name in each for each in entrants.values())]
    specs = servers.prepare(wanted, arguments.binary, arguments.postgres)

    results: dict[str, dict[str, list[harness.Report]]] = {benchmark: {} for benchmark in benchmarks}
    for number in range(1, arguments.rounds + 1):
        for key, rounds in results.items():
            benchmark = BENCHMARKS[key]
            flags = (
                f"{benchmark.flags} {benchmark.quick_timing if arguments.quick else benchmark.timing} --seed {number}"
            )
            for name in entrants[key]:
                print(f"round {number} of {arguments.rounds}, {key}: {specs[name].title}", file=sys.stderr)
                rounds.setdefault(name, []).append(specs[name].run(flags.split()))

    titles = {name: spec.title for name, spec in specs.items()}
    for key, rounds in results.items():
        print(f"\n{BENCHMARKS[key].title}\n{metrics.table(key, rounds, titles)}")
    print(f"\n{json.dumps(metrics.summary(results))}")


def main() -> None:
    harness.run_script(compare)
