-- `head` is the tournament's settings and progress, as JSON; the rest is there to be searched.
CREATE TABLE tournaments (
    id     UUID PRIMARY KEY NOT NULL,
    status TEXT NOT NULL,
    seq    BIGINT NOT NULL,
    owner  UUID,
    -- When it next has something to do unasked.
    due_at BIGINT,
    head   TEXT NOT NULL
);
CREATE INDEX tournaments_by_status ON tournaments (status, id);
CREATE INDEX tournaments_by_due ON tournaments (due_at) WHERE due_at IS NOT NULL;

-- In this table and the next, `n` counts from 0, and `seq` is the tournament's when the row last changed.
CREATE TABLE entrants (
    tournament UUID NOT NULL,
    n          BIGINT NOT NULL,
    seq        BIGINT NOT NULL,
    -- Null once they have left, before the start.
    player     UUID,
    entrant    TEXT NOT NULL,
    PRIMARY KEY (tournament, n)
);
CREATE INDEX entrants_by_player ON entrants (player, tournament);

CREATE TABLE rounds (
    tournament UUID NOT NULL,
    n          BIGINT NOT NULL,
    seq        BIGINT NOT NULL,
    round      TEXT NOT NULL,
    PRIMARY KEY (tournament, n)
);
CREATE INDEX rounds_by_seq ON rounds (tournament, seq);
