"""Builds, starts and load-tests each of the servers that are compared."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from . import harness, postgres

PEERS = harness.REPOSITORY / "bench" / "peers"
RIVALS = ("relay", "colyseus", "durable-colyseus", "boardgame.io")
OURS = ("boardhall", "lean", "chess", "http", "queue", "two-threads", "postgres")
NAMES = RIVALS + OURS
# Random chess games last about 300 moves. Without an equal head start, none would end during the measurement.
TIMED_CHESS = ("--game", "chess", "--clock", "600+5", "--head-start", "300")
RATED_BY_QUEUE = ("--restart", "queue", "--rated", "--clock", "600+5")


@dataclass(frozen=True)
class ServerSpec:
    title: str
    server: harness.Command
    generator: harness.Command
    postgres_url: str | None = None
    core_count: int = 1

    def run(self, flags: Sequence[str]) -> harness.Report:
        """Runs one load test on a freshly started server."""
        with ExitStack() as stack:
            command = self.server
            if self.postgres_url:
                database = stack.enter_context(postgres.scratch_database(self.postgres_url))
                command = [*command, "--database-url", database]
                flags = [*flags, "--pid", str(postgres.postmaster_pid(self.postgres_url))]
            server = stack.enter_context(
                harness.running_server(command, stack.enter_context(harness.temp_dir_on_disk()), self.core_count)
            )
            return harness.load(server, flags, self.generator)


def prepare(names: Sequence[str], binary: Path | None, postgres_url: str | None) -> dict[str, ServerSpec]:
    """Builds and installs what the named servers need."""
    wanted = set(names)
    if wanted & set(OURS):
        harness.build("boardhall-loadgen")
        if binary is None:
            harness.build("boardhall")
    if wanted & set(RIVALS):
        harness.build("boardhall-rivals")
    if wanted & set(RIVALS) - {"relay"}:
        install_peers()
    if "durable-colyseus" in wanted:
        build_sqlite_driver()
    if postgres_url and not postgres.is_durable(postgres_url):
        print("warning: this PostgreSQL does not wait for the disk, which flatters its figures", file=sys.stderr)

    boardhall = harness.boardhall_command(binary or harness.BOARDHALL)
    rival = harness.RELEASE / "rival-loadgen"
    specs = {
        "relay": ServerSpec("bare relay", [harness.RELEASE / "bare-relay"], [rival, "relay"]),
        "colyseus": ServerSpec("Colyseus", ["node", PEERS / "colyseus.js"], [rival, "colyseus"]),
        "durable-colyseus": ServerSpec(
            "Colyseus, durable", ["node", PEERS / "colyseus-durable.js"], [rival, "colyseus-durable"]
        ),
        "boardgame.io": ServerSpec("boardgame.io", ["node", PEERS / "boardgame-io.js"], [rival, "boardgame-io"]),
        "boardhall": ServerSpec("Boardhall", boardhall, [harness.LOADGEN]),
        "lean": ServerSpec("Boardhall, lean", boardhall, [harness.LOADGEN, "--transport", "lean"]),
        "http": ServerSpec("Boardhall, HTTP", boardhall, [harness.LOADGEN, "--transport", "http"]),
        "queue": ServerSpec(
            "Boardhall, rated, by queue", [*boardhall, "--queue-gap", "10000"], [harness.LOADGEN, *RATED_BY_QUEUE]
        ),
        "two-threads": ServerSpec("Boardhall, two threads", boardhall, [harness.LOADGEN], core_count=2),
        "chess": ServerSpec("Boardhall, timed chess", boardhall, [harness.LOADGEN, *TIMED_CHESS]),
        "postgres": ServerSpec("Boardhall, PostgreSQL", boardhall, [harness.LOADGEN], postgres_url),
    }
    return {name: specs[name] for name in names}


def install_peers() -> None:
    lock = (PEERS / "package-lock.json").read_bytes()
    installed = PEERS / "node_modules" / ".installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock:
        print("installing Colyseus and boardgame.io", file=sys.stderr)
        # Left to itself, npm waits five minutes for a stalled download before it tries again.
        patience = ["--prefer-offline", "--fetch-timeout=15000", "--fetch-retry-mintimeout=1000"]
        harness.output_of(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund", *patience], PEERS)
        installed.write_bytes(lock)


def build_sqlite_driver() -> None:
    """Compiles better-sqlite3 against the headers that came with Node.js, since peers are installed without scripts."""
    if not (PEERS / "node_modules/better-sqlite3/build/Release/better_sqlite3.node").exists():
        print("compiling better-sqlite3", file=sys.stderr)
        prefix = Path(harness.output_of(["node", "--print", "process.execPath"])).parents[1]
        settings = ["npm_config_build_from_source=true", f"npm_config_nodedir={prefix}"]
        harness.output_of(["env", *settings, "npm", "rebuild", "better-sqlite3"], PEERS)
