#!/usr/bin/env python3
"""Starts a server under a 512 MiB memory cap, and sets ill-behaved clients on it beside an ordinary match."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from checks.abuse import CHECKS
from checks.client import Client
from checks.report import run_concurrently

CAP_MIB = 512


def peak_resident_mib(pid: int) -> float:
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    return int(status["VmHWM"].split()[0]) / 1024


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the boardhall program")
    binary = parser.parse_args().binary.resolve()
    command = ["prlimit", f"--data={CAP_MIB * 2**20}", str(binary), "--listen=127.0.0.1:0", "--log=warn"]
    # The caller's own settings could name a real database.
    environment = {name: value for name, value in os.environ.items() if not name.startswith("BOARDHALL_")}
    with (
        tempfile.TemporaryDirectory() as folder,
        subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True) as server,
    ):
        try:
            first_line = server.stdout.readline() if server.stdout else ""
            if not first_line:
                sys.exit("error: the server did not start")
            passed = run_concurrently(Client(int(first_line.rpartition(":")[2])), CHECKS)
            if server.poll() is not None:
                sys.exit(f"FAILED the server ended with status {server.returncode}")
            print(f"Peak resident memory: {peak_resident_mib(server.pid):.0f} MiB, with data capped at {CAP_MIB} MiB")
            return 0 if passed else 1
        finally:
            server.kill()


if __name__ == "__main__":
    sys.exit(main())
