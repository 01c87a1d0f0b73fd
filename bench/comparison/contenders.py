"""The servers that are compared: how to get each ready, start it and speak to it."""

import sys
from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from . import postgres, rig

PEERS = rig.REPOSITORY / "bench" / "peers"
NAMES = ("relay", "colyseus", "boardgame.io", "boardhall", "chess", "postgres")
# Random chess games last some 300 moves; without as long a head start, none would end while measured.
TIMED_CHESS = ("--game", "chess", "--clock", "600+5", "--head-start", "300")


@dataclass(frozen=True)
class Contender:
    title: str
    server: rig.Command
    generator: rig.Command
    postgres_url: str | None = None

    def run(self, flags: Sequence[str]) -> rig.Report:
        """Puts one load on a freshly started server."""
        with ExitStack() as stack:
            command = self.server
            if self.postgres_url:
                database = stack.enter_context(postgres.scratch_database(self.postgres_url))
                command = [*command, "--database-url", database]
                flags = [*flags, "--pid", str(postgres.postmaster_pid(self.postgres_url))]
            server = stack.enter_context(rig.serving(command, stack.enter_context(rig.disk_folder())))
            return rig.load(server, flags, self.generator)


def prepare(names: Sequence[str], binary: Path | None, postgres_url: str | None) -> dict[str, Contender]:
    """Builds and installs what the named contenders need."""
    wanted = set(names)
    if wanted & {"boardhall", "chess", "postgres"}:
        rig.build("boardhall-loadgen")
        if binary is None:
            rig.build("boardhall")
    if wanted & {"relay", "colyseus", "boardgame.io"}:
        rig.build("boardhall-rivals")
    if wanted & {"colyseus", "boardgame.io"}:
        install_peers()
    if postgres_url and not postgres.is_durable(postgres_url):
        print("warning: this PostgreSQL does not wait for the disk, which flatters its figures", file=sys.stderr)

    boardhall = rig.boardhall_command(binary or rig.BOARDHALL)
    rival = rig.RELEASE / "rival-loadgen"
    contenders = {
        "relay": Contender("bare relay", [rig.RELEASE / "bare-relay"], [rival, "relay"]),
        "colyseus": Contender("Colyseus", ["node", PEERS / "colyseus.js"], [rival, "colyseus"]),
        "boardgame.io": Contender("boardgame.io", ["node", PEERS / "boardgame-io.js"], [rival, "boardgame-io"]),
        "boardhall": Contender("Boardhall", boardhall, [rig.LOADGEN]),
        "chess": Contender("Boardhall, timed chess", boardhall, [rig.LOADGEN, *TIMED_CHESS]),
        "postgres": Contender("Boardhall, PostgreSQL", boardhall, [rig.LOADGEN], postgres_url),
    }
    return {name: contenders[name] for name in names}


def install_peers() -> None:
    lock = (PEERS / "package-lock.json").read_bytes()
    installed = PEERS / "node_modules" / ".installed-lock.json"
    if not installed.exists() or installed.read_bytes() != lock:
        print("installing Colyseus and boardgame.io", file=sys.stderr)
        rig.output_of(["npm", "ci", "--ignore-scripts", "--no-audit", "--no-fund"], PEERS)
        installed.write_bytes(lock)
