"""Starts a server on one core, and runs the load generator against it on another."""

import argparse
import json
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn, TypedDict

REPOSITORY = Path(__file__).resolve().parents[2]
TARGET = Path(os.environ.get("CARGO_TARGET_DIR", REPOSITORY / "target")).resolve()
RELEASE = TARGET / "release"
BOARDHALL = RELEASE / "boardhall"
LOADGEN = RELEASE / "boardhall-loadgen"
STARTUP_SECONDS = 30
SEATING_SECONDS = 0.05

Command = Sequence[str | Path]


class BenchError(Exception):
    """An expected failure, which is reported without a traceback."""


class Latency(TypedDict):
    p50: float
    p90: float
    p99: float
    p999: float
    max: float


class ProcessReport(TypedDict):
    pid: int
    user_seconds: float
    system_seconds: float
    utilisation: float
    cpu_us_per_move: float | None
    rss_before_kib: int
    rss_after_kib: int
    kib_per_socket: float | None


class Report(TypedDict):
    """The load generator's JSON output. `processes` follows the order of its --pid flags."""

    matches: int
    sockets: int
    seconds: float
    moves: int
    games: int
    moves_per_second: float
    latency_ms: Latency | None
    spectator_events: int | None
    generator_utilisation: float
    processes: list[ProcessReport]


@dataclass(frozen=True)
class Server:
    process: subprocess.Popen[bytes]
    url: str
    log: Path


def run_script(scenario: Callable[[], None]) -> NoReturn:
    """Runs a scenario so that its servers stop however it ends, and its errors take one line."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        if sys.platform != "linux":
            raise BenchError("this needs Linux, to pin processes to cores and read their CPU time")
        _, hard_limit = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (hard_limit, hard_limit))
        scenario()
    except BenchError as error:
        sys.exit(f"error: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    sys.exit(0)


def require(program: str | Path) -> str:
    found = shutil.which(program)
    if found is None:
        raise BenchError(f"cannot find the program {program}")
    return os.path.abspath(found)


def output_of(command: Command, folder: Path = REPOSITORY) -> str:
    done = subprocess.run([require(command[0]), *command[1:]], cwd=folder, capture_output=True, text=True)
    if done.returncode != 0:
        last_lines = "\n".join(done.stderr.splitlines()[-8:])
        raise BenchError(f"{Path(command[0]).name} failed with code {done.returncode}:\n{last_lines}")
    return done.stdout.strip()


def build(package: str) -> None:
    """Builds one package for release. Building several together would unify their features."""
    command = [require("cargo"), "build", "--release", "--locked", "--package", package]
    if subprocess.run(command, cwd=REPOSITORY).returncode != 0:
        raise BenchError(f"cannot build {package}")


def cores() -> tuple[int, int]:
    """Returns the server's core and the generator's."""
    allowed = sorted(os.sched_getaffinity(0))
    if len(allowed) < 2:
        raise BenchError("this needs two cores: one for the server, and one for the generator")
    return allowed[0], allowed[-1]


def pinned(allowed: Sequence[int], command: Command) -> Command:
    return [require("taskset"), "--cpu-list", ",".join(map(str, allowed)), require(command[0]), *command[1:]]


@contextmanager
def temp_dir_on_disk() -> Iterator[Path]:
    """Yields a temporary folder on a real disk, so that fsync has its true cost."""
    TARGET.mkdir(parents=True, exist_ok=True)
    if output_of(["stat", "--file-system", "--format=%T", TARGET]) in ("tmpfs", "ramfs"):
        raise BenchError(f"{TARGET} is in memory, where durability is free; set CARGO_TARGET_DIR to a folder on a disk")
    with tempfile.TemporaryDirectory(prefix="bench-", dir=TARGET) as folder:
        yield Path(folder)


def boardhall_command(binary: Path = BOARDHALL, database_url: str | None = None) -> Command:
    """Returns the command that runs Boardhall without rate limits. SQLite's file goes in the working directory."""
    database = ["--database-url", database_url] if database_url else []
    return [binary, "--listen", "127.0.0.1:0", "--rate-limits", "off", *database]


@contextmanager
def running_server(command: Command, folder: Path, core_count: int = 1) -> Iterator[Server]:
    """Runs a server in `folder`, from when it prints its URL until the block ends. A second core is the generator's."""
    environment = {name: value for name, value in os.environ.items() if not name.startswith("BOARDHALL_")}
    log = folder / f"server-{time.monotonic_ns()}.log"
    with log.open("wb") as output:
        process = subprocess.Popen(
            pinned(cores()[:core_count], command),
            cwd=folder,
            env=environment | {"NODE_ENV": "production"},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        yield Server(process, await_url(process, log), log)
    except BenchError as error:
        raise BenchError(f"{error}\nThe server's log ends:\n{log.read_text(errors='replace')[-2000:]}") from error
    finally:
        process.kill()
        process.wait()


def await_url(process: subprocess.Popen[bytes], log: Path) -> str:
    deadline = time.monotonic() + STARTUP_SECONDS
    while process.poll() is None and time.monotonic() < deadline:
        if url := re.search(r"(http://127\.0\.0\.1:\d+)\D", log.read_text(errors="replace")):
            return url[1]
        time.sleep(0.01)
    raise BenchError("the server did not start")


def generator_command(server: Server, flags: Sequence[str], generator: Command = (LOADGEN,)) -> Command:
    """Returns the command that runs the generator on its own core, with the server as its first measured process."""
    return pinned(cores()[1:], [*generator, "--json", "--url", server.url, "--pid", str(server.process.pid), *flags])


def time_limit(flags: Sequence[str]) -> float:
    """Returns the seconds that a run may take: those asked for, and enough for the slowest server to seat everybody."""
    parser = argparse.ArgumentParser(allow_abbrev=False)
    for name in ("--seconds", "--warm-up", "--matches", "--spectators"):
        parser.add_argument(name, type=float, default=0)
    plan, _ = parser.parse_known_args(flags)
    return float(plan.seconds + plan.warm_up + STARTUP_SECONDS + SEATING_SECONDS * (plan.matches + plan.spectators))


def load(server: Server, flags: Sequence[str], generator: Command = (LOADGEN,)) -> Report:
    command = generator_command(server, flags, generator)
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=time_limit(flags))
    except subprocess.TimeoutExpired as late:
        progress = (late.stderr or b"").decode()[-300:]
        raise BenchError(f"the generator was stopped after {late.timeout:.0f} s. It had got to:\n{progress}") from late
    if done.returncode != 0:
        raise BenchError(f"the generator failed: {done.stderr.rpartition('error: ')[2].strip()}")
    report: Report = json.loads(done.stdout)
    return report
