"""Runs checks side by side, and prints a line for each."""

import threading
import time
from collections.abc import Callable, Sequence

from .client import Client

DEADLINE_SECONDS = 56

Check = Callable[[Client], str]


def run_concurrently(client: Client, checks: Sequence[Check], first_host: int = 10) -> bool:
    """Gives each check its own loopback address, and returns whether all pass before the deadline."""
    outcomes = {check: (False, f"not done in {DEADLINE_SECONDS} s") for check in checks}

    def run(check: Check, own_client: Client) -> None:
        try:
            outcomes[check] = True, check(own_client)
        except Exception as error:
            outcomes[check] = False, repr(error)

    deadline = time.monotonic() + DEADLINE_SECONDS
    threads = [
        threading.Thread(target=run, args=(check, client.at(first_host + index)), daemon=True)
        for index, check in enumerate(checks)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join(max(0, deadline - time.monotonic()))
    results = list(outcomes.items())
    for check, (passed, detail) in results:
        print(f"{'ok    ' if passed else 'FAILED'} {check.__name__.replace('_', ' ')}: {detail}")
    return all(passed for _, (passed, _) in results)
