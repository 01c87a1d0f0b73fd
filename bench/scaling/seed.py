"""Seeds a database with copies of finished games under older ids, which is faster than playing them."""

import sqlite3
from contextlib import closing
from pathlib import Path

from .probes import DATABASE

MATCHES_PER_PLAYER = 20
PAST_MS = 1_600_000_000_000

FILL = """
    CREATE TEMP TABLE played AS SELECT * FROM matches WHERE status = 'completed' LIMIT 1000;
    CREATE TEMP TABLE numbers AS
        WITH RECURSIVE counted (n) AS (SELECT 0 UNION ALL SELECT n + 1 FROM counted WHERE n + 1 < {matches})
        SELECT n FROM counted;
    INSERT INTO players (id, name, name_key, name_shape, bot, created_at)
        SELECT old_id(n), 'past' || n, 'past' || n, 'past' || n, FALSE, 0 FROM numbers WHERE n < {players};
    INSERT INTO ratings (player, pool, rating, deviation, volatility, wins, losses, draws, rated_at, settled_until)
        SELECT old_id(n), 'connect_four', 500 + abs(random()) % 1000, 60, 0.06, 10, 10, 0, 0, 1 << 60
        FROM numbers WHERE n < {players};
    INSERT INTO matches (id, game, status, listed, seq, summary, moves, reserved)
        SELECT old_id(n), game, status, listed, seq, summary, moves, reserved
        FROM numbers CROSS JOIN played WHERE played.rowid = 1 + n % (SELECT count(*) FROM played);
    INSERT INTO seats SELECT old_id(n % {players}), old_id(n) FROM numbers
        UNION ALL SELECT old_id((n + 1) % {players}), old_id(n) FROM numbers ORDER BY 1, 2;
"""


def old_id(number: int) -> bytes:
    return (PAST_MS + number).to_bytes(6, "big") + bytes.fromhex("70008000000000000000")


def add_matches(folder: Path, matches: int) -> None:
    """Adds this many matches, and players with ratings to go with them. The server must be stopped."""
    with closing(sqlite3.connect(folder / DATABASE)) as database:
        database.create_function("old_id", 1, old_id, deterministic=True)
        database.executescript(FILL.format(matches=matches, players=2 * matches // MATCHES_PER_PLAYER))
