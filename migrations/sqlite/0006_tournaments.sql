-- `head` is the tournament's settings and progress, as JSON; the rest is there to be searched.
CREATE TABLE tournaments (
    id     BLOB PRIMARY KEY NOT NULL,
    status TEXT NOT NULL,
    seq    INTEGER NOT NULL,
    owner  BLOB,
    -- When it next has something to do unasked.
    due_at INTEGER,
    head   TEXT NOT NULL
) STRICT;
CREATE INDEX tournaments_by_status ON tournaments (status, id);
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

-- In this table and the next, `n` counts from 0, and `seq` is the tournament's when the row last changed.
CREATE TABLE entrants (
    tournament BLOB NOT NULL,
    n          INTEGER NOT NULL,
    seq        INTEGER NOT NULL,
    -- Null once they have left, before the start.
    player     BLOB,
    entrant    TEXT NOT NULL,
    PRIMARY KEY (tournament, n)
) STRICT, WITHOUT ROWID;
CREATE INDEX entrants_by_player ON entrants (player, tournament);

CREATE TABLE rounds (
    tournament BLOB NOT NULL,
    n          INTEGER NOT NULL,
    seq        INTEGER NOT NULL,
    round      TEXT NOT NULL,
    PRIMARY KEY (tournament, n)
) STRICT;
CREATE INDEX rounds_by_seq ON rounds (tournament, seq);
