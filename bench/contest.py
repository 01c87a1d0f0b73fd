"""Measures what `boardhall contest` itself costs a move, in 380 games between twenty trivial programs. It needs Linux.

python3 bench/contest.py [BINARY]
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

BINARY = sys.argv[1] if len(sys.argv) > 1 else "target/release/boardhall"
PROGRAMS = 20
# It plays the first legal move.
PROGRAM = """#!/bin/sh
while read -r turn; do rest=${turn#*'"legal_moves":["'}; echo "${rest%%'"'*}"; done
"""


def measure(game: str, folder: Path) -> None:
    out = folder / game
    command = [BINARY, "contest", game, "--opening-moves", "2", "--out", str(out), str(folder / "programs")]
    began = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as contest:
        # Until it is reaped, its own CPU time can be read apart from its children's.
        os.waitid(os.P_PID, contest.pid, os.WEXITED | os.WNOWAIT)
        seconds = time.perf_counter() - began
        ticks = Path(f"/proc/{contest.pid}/stat").read_text().rsplit(")", 1)[1].split()[11:13]
    games = [json.loads(line) for line in (out / "games.jsonl").read_text().splitlines()]
    assert contest.returncode == 0 and not any(played["cause"] for played in games)
    moves = sum(len(played["moves"]) - played["opening_moves"] for played in games)
    own_ms = 1000 * sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") / moves
    all_ms = 1000 * seconds * len(os.sched_getaffinity(0)) / moves
    print(f"{game}: {len(games)} games and {moves} moves in {seconds:.1f} s")
    print(f"  a move took {own_ms:.2f} ms of our CPU, and {all_ms:.2f} ms of a core with the programs and all waiting")


with tempfile.TemporaryDirectory() as name:
    Path(name, "programs").mkdir()
    for number in range(PROGRAMS):
        program = Path(name, "programs", f"trivial-{number}")
        program.write_text(PROGRAM)
        program.chmod(0o755)
    for each in ("connect_four", "chess"):
        measure(each, Path(name))
