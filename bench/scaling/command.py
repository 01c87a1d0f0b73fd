"""Measures Boardhall on one core, on SQLite or as a cluster, in the scenarios named.

Needs Linux, two cores and cargo; run nothing else meanwhile. `stored` needs 3 GB of disk.
"""

import argparse
from pathlib import Path

from comparison import harness

from . import arena, cluster, growth, reliability

SCENARIOS = ("crowd", "arena", "live", "stored", "restart", "soak")
CLUSTER_SCENARIOS = ("forwarding", "rated", "failover")


def run() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("scenarios", nargs="+", choices=SCENARIOS + CLUSTER_SCENARIOS)
    parser.add_argument("--postgres", metavar="URL", help="a local PostgreSQL's superuser, for the cluster's scenarios")
    parser.add_argument("--rounds", type=int, choices=range(1, 10), default=3, metavar="N", help="default: 3")
    parser.add_argument("--minutes", type=int, choices=range(1, 601), default=20, metavar="N", help="of the soak")
    parser.add_argument("--binary", type=Path, help="the Boardhall to measure (default: a fresh release build)")
    arguments = parser.parse_args()
    if set(arguments.scenarios) & set(CLUSTER_SCENARIOS) and not arguments.postgres:
        parser.error("forwarding, rated and failover need --postgres URL, and psql and nats-server on the PATH")
    harness.build("boardhall-loadgen")
    if arguments.binary is None:
        harness.build("boardhall")
    server = harness.boardhall_command(arguments.binary.absolute() if arguments.binary else harness.BOARDHALL)
    scenarios = {
        "crowd": lambda: growth.crowd(server),
        "arena": lambda: arena.run(server),
        "live": lambda: growth.live(server, arguments.rounds),
        "stored": lambda: growth.stored(server, arguments.rounds),
        "restart": lambda: reliability.restart(server, arguments.rounds),
        "soak": lambda: reliability.soak(server, arguments.minutes),
        "forwarding": lambda: cluster.forwarding(server, arguments.postgres, arguments.rounds),
        "rated": lambda: cluster.rated(server, arguments.postgres, arguments.rounds),
        "failover": lambda: cluster.failover(server, arguments.postgres, arguments.rounds),
    }
    for name in arguments.scenarios:
        print(f"\n{name}", flush=True)
        scenarios[name]()


def main() -> None:
    harness.run_script(run)
