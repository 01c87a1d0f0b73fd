"""Runs a server of the checks' own, on loopback and a temporary database, under a cap on its memory."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from .client import Client

CAP_MIB = 512


@dataclass(frozen=True)
class Server:
    client: Client
    pid: int

    def peak_resident_mib(self) -> float:
        status = dict(line.split(":", 1) for line in Path(f"/proc/{self.pid}/status").read_text().splitlines())
        return int(status["VmHWM"].split()[0]) / 1024

    def cpu_microseconds(self) -> float:
        threads = Path(f"/proc/{self.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1000

    def bytes_written(self) -> int:
        counts = dict(line.split(":") for line in Path(f"/proc/{self.pid}/io").read_text().splitlines())
        return int(counts["write_bytes"])


@contextmanager
def capped_server(binary: Path, *flags: str) -> Iterator[Server]:
    command = ["prlimit", f"--data={CAP_MIB * 2**20}", str(binary), "--listen=127.0.0.1:0", "--log=warn", *flags]
    # The caller's own settings could name a real database.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("BOARDHALL_")}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as process,
    ):
        try:
            first_line = process.stdout.readline() if process.stdout else ""
            if not first_line:
                sys.exit("error: the server did not start")
            yield Server(Client(int(first_line.rpartition(":")[2])), process.pid)
            if process.poll() is not None:
                sys.exit(f"FAILED the server ended with status {process.returncode}")
        finally:
            process.kill()
