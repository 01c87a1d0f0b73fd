"""Measures a cluster: the cost of a move and of a rated result, and how long matches pause when a node stops."""

import json
import random
import signal
import subprocess
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from statistics import median

from comparison import harness, postgres

from .probes import background_load

# Each layout lists its nodes' roles. Clients connect to the first node.
LAYOUTS: dict[str, Sequence[str | None]] = {
    "single server": [None],
    "own room": ["host"],
    "forwarded": ["gateway", "host"],
}
FAILOVERS = 20
TIMED = "--game chess --clock 600+5 --head-start 2 --warm-up 0"


@dataclass(frozen=True)
class Cluster:
    nodes: Sequence[harness.Server]
    nats_pid: int
    database_url: str


@contextmanager
def running_cluster(command: harness.Command, postgres_url: str, roles: Sequence[str | None]) -> Iterator[Cluster]:
    """Starts NATS and the nodes, which all share the server's core."""
    with ExitStack() as stack:
        folder = stack.enter_context(harness.temp_dir_on_disk())
        database = stack.enter_context(postgres.scratch_database(postgres_url))
        nats_command = ["nats-server", "--addr", "127.0.0.1", "--port", "-1", "--ports_file_dir", str(folder)]
        nats = stack.enter_context(
            subprocess.Popen(harness.pinned([harness.cores()[0]], nats_command), stderr=subprocess.DEVNULL)
        )
        stack.callback(nats.kill)
        time.sleep(1)
        nats_url = json.loads(next(folder.glob("*.ports")).read_text())["nats"][0]
        nodes = []
        for role in roles:
            flags = ["--nats-url", nats_url, "--node-role", role] if role else []
            nodes.append(
                stack.enter_context(harness.running_server([*command, "--database-url", database, *flags], folder))
            )
        yield Cluster(nodes, nats.pid, database)


def forwarding(command: harness.Command, postgres_url: str, rounds: int) -> None:
    for title, flags in {
        "1,000 moves a second": "--matches 500 --rate 1000 --warm-up 1 --seconds 5",
        "saturated": "--matches 500 --warm-up 1 --seconds 4",
    }.items():
        found: dict[str, list[harness.Report]] = {}
        for _ in range(rounds):
            for name, roles in LAYOUTS.items():
                found.setdefault(name, []).append(load(command, postgres_url, roles, flags))
        print(f"{title}: CPU µs a move in each node, NATS and PostgreSQL")
        for name, reports in found.items():
            costs = zip(*([one["cpu_us_per_move"] or 0 for one in each["processes"]] for each in reports), strict=True)
            latencies = [each["latency_ms"] for each in reports if each["latency_ms"]]
            p50, p99 = median(each["p50"] for each in latencies), median(each["p99"] for each in latencies)
            print(f"  {name:14} {[round(median(cost)) for cost in costs]}, p50 {p50:.2f} ms, p99 {p99:.2f} ms")
    held = load(command, postgres_url, LAYOUTS["forwarded"], "--matches 2500 --hold --warm-up 0 --seconds 1")
    gateway, host, *_ = (process["kib_per_socket"] for process in held["processes"])
    print(f"KiB a seated socket: {gateway:.1f} on the gateway, {host:.1f} on the host")


def load(command: harness.Command, postgres_url: str, roles: Sequence[str | None], flags: str) -> harness.Report:
    with running_cluster(command, postgres_url, roles) as running:
        front, *others = running.nodes
        pids = [*(node.process.pid for node in others), running.nats_pid, postgres.postmaster_pid(postgres_url)]
        return harness.load(front, [*flags.split(), *(f"--pid={pid}" for pid in pids)])


def rated(command: harness.Command, postgres_url: str, rounds: int) -> None:
    """Plays rated games of tic-tac-toe, each a rematch of the last, as fast as the nodes answer."""
    flags = "--game tic_tac_toe --rated --matches 300 --head-start 9 --warm-up 1 --seconds 5"
    found: dict[int, list[harness.Report]] = {}
    for _ in range(rounds):
        for size in (1, 3):
            with running_cluster(command, postgres_url, ["host"] * size) as running:
                front, *others = running.nodes
                pids = [*(node.process.pid for node in others), postgres.postmaster_pid(postgres_url)]
                more = [*(f"--url={node.url}" for node in others), *(f"--pid={pid}" for pid in pids)]
                found.setdefault(size, []).append(harness.load(front, [*flags.split(), *more]))
    for size, reports in found.items():
        rate = median(each["games"] / each["seconds"] for each in reports)
        spent = [
            [one["utilisation"] * each["seconds"] / each["games"] for one in each["processes"]] for each in reports
        ]
        nodes, database = median(sum(each[:-1]) for each in spent), median(each[-1] for each in spent)
        cost = f"CPU µs a game: {nodes * 1e6:.0f} in the nodes, {database * 1e6:.0f} in PostgreSQL"
        print(f"{size} nodes: {rate:.0f} results a second; {cost}")


def failover(command: harness.Command, postgres_url: str, rounds: int) -> None:
    """Plays 1,000 timed matches on two hosts, and stops, kills or freezes one host."""
    slowest = [hand_over(command, postgres_url) for _ in range(rounds)]
    print(f"SIGTERM: no move refused; the slowest took {min(slowest):.0f} to {max(slowest):.0f} ms")
    for fault in (signal.SIGKILL, signal.SIGSTOP):
        seconds = [time_failover(command, postgres_url, fault) for _ in range(FAILOVERS)]
        print(
            f"{fault.name}: every match was on the other host after {median(seconds):.2f} s (median), "
            f"and {max(seconds):.2f} s at worst of {FAILOVERS}"
        )


def hand_over(command: harness.Command, postgres_url: str) -> float:
    """Returns the slowest move's milliseconds."""
    with running_cluster(command, postgres_url, ["gateway", "host", "host"]) as running:
        gateway, leaving = running.nodes[:2]
        with background_load(gateway, f"{TIMED} --matches 1000 --rate 500 --seconds 6".split()) as generator:
            time.sleep(1)
            leaving.process.terminate()
            output = generator.communicate()[0]
            if generator.returncode != 0:
                raise harness.BenchError(f"the hand-over showed: {gateway.log.with_suffix('.load').read_text()[-300:]}")
    return float(json.loads(output)["latency_ms"]["max"])


def time_failover(command: harness.Command, postgres_url: str, fault: signal.Signals) -> float:
    """Returns the seconds until every match is claimed by the other host, and has been loaded and stored by it."""
    # A paused clock is stored as one that starts at 2 ** 52.
    moved = f"""SELECT count(*), count(DISTINCT epoch) FROM owners JOIN matches ON id = match_id
               WHERE strpos(summary, '"since":{2**52}') = 0"""
    with running_cluster(command, postgres_url, ["gateway", "host", "host"]) as running:
        gateway, dying = running.nodes[:2]
        with background_load(gateway, f"{TIMED} --matches 1000 --hold --seconds 60".split()):
            time.sleep(random.uniform(0, 0.25))
            dying.process.send_signal(fault)
            began = time.monotonic()
            try:
                while postgres.query(running.database_url, moved) != "1000|1":
                    if time.monotonic() - began > 30:
                        raise harness.BenchError("the matches did not move")
                    time.sleep(0.05)
                return time.monotonic() - began
            finally:
                dying.process.kill()
