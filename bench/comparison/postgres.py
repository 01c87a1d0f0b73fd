"""Creates scratch databases on a local PostgreSQL, and finds its postmaster process."""

import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from .harness import BenchError, output_of


def query(url: str, sql: str) -> str:
    return output_of(["psql", "--no-psqlrc", "--no-password", "--tuples-only", "--no-align", "--command", sql, url])


@contextmanager
def scratch_database(url: str) -> Iterator[str]:
    """Yields the URL of a new database on the server at `url`, and drops it afterwards."""
    name = f"boardhall_bench_{secrets.token_hex(6)}"
    query(url, f"CREATE DATABASE {name}")
    try:
        yield urlsplit(url)._replace(path=f"/{name}").geturl()
    finally:
        query(url, f"DROP DATABASE {name} WITH (FORCE)")


def postmaster_pid(url: str) -> int:
    """Returns the id of the parent of all the database's processes."""
    child = query(url, "SELECT pid FROM pg_stat_activity WHERE backend_type = 'checkpointer'")
    stat = Path("/proc", child, "stat")
    if child and stat.exists():
        name, _, rest = stat.read_text().rpartition(")")
        if name.endswith(("(postgres", "(postmaster")):
            return int(rest.split()[1])
    raise BenchError("cannot see PostgreSQL's processes; it must run on this machine, and the URL name a superuser")


def is_durable(url: str) -> bool:
    return all(query(url, f"SHOW {setting}") != "off" for setting in ("fsync", "synchronous_commit"))
