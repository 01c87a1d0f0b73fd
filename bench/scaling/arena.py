"""Measures a large arena in which every player watches the standings."""

import os
import secrets
import subprocess
import time
from pathlib import Path

from comparison import harness

PLAYERS = 1000


def run(command: harness.Command) -> None:
    harness.output_of(
        ["cargo", "build", "--release", "--locked", "--package", "boardhall-loadgen", "--example", "arena"]
    )
    token = ["--admin-token", secrets.token_hex(16)]
    with harness.temp_dir_on_disk() as folder, harness.running_server([*command, *token], folder) as server:
        players: harness.Command = [
            harness.RELEASE / "examples/arena",
            "--url",
            server.url,
            "--players",
            str(PLAYERS),
            *token,
        ]
        with subprocess.Popen(
            harness.pinned(harness.cores()[1:], players), stdout=subprocess.PIPE, text=True
        ) as generator:
            assert generator.stdout is not None
            generator.stdout.readline()
            began, used = time.monotonic(), cpu_seconds(server.process.pid)
            report = generator.stdout.read()
        if generator.returncode != 0:
            raise harness.BenchError("the generator failed")
        share = (cpu_seconds(server.process.pid) - used) / (time.monotonic() - began)
    print(f"{PLAYERS:,} players: {report}the server used {share:.0%} of its core")


def cpu_seconds(pid: int) -> float:
    # The second field is a name in brackets, which may hold spaces.
    user, system = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
