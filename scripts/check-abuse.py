#!/usr/bin/env python3
"""Starts a server under a 512 MiB memory cap, and sets ill-behaved clients on it beside an ordinary match."""

import argparse
import os
import resource
import sys
from pathlib import Path

from checks import abuse, worst_cases
from checks.bystander import Bystander
from checks.capped_server import CAP_MIB, capped_server
from checks.costs import print_costs
from checks.game_length import check_game_length
from checks.report import run_concurrently


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path, help="the boardhall program")
    parser.add_argument("--only", default="", help="run only the checks with this in their names")
    parser.add_argument("--costs", action="store_true", help="check nothing, and print what the worst requests cost")
    arguments = parser.parse_args()
    binary, passed = arguments.binary.resolve(), True
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))

    if arguments.costs:
        with capped_server(binary, "--rate-limits=off") as server:
            print_costs(server)
        return 0

    if arguments.only in "game_length":
        with capped_server(binary, "--rate-limits=off") as server:
            passed = check_game_length(server)

    with capped_server(binary) as server, Bystander(server.client) as bystander:
        # Real clients have cores of their own. These share the server's, and must not be what slows it.
        os.nice(19)
        # Each worst case may use all of an address's share, so they go one at a time.
        for number, checks in enumerate([abuse.CHECKS, *([case] for case in worst_cases.CHECKS)]):
            if chosen := [check for check in checks if arguments.only in check.__name__]:
                bystander.restart()
                passed &= run_concurrently(server.client, chosen, first_host=10 + 10 * number)
                passed &= bystander.report()
        print(f"Peak resident memory: {server.peak_resident_mib():.0f} MiB, with data capped at {CAP_MIB} MiB")
    return 0 if passed else 1


if __name__ == "__main__":
    sys.exit(main())
