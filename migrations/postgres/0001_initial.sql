-- Times are milliseconds since 1970, UTC.

-- One row. `epoch` rises each time a server starts or recovers.
CREATE TABLE hall (
    epoch         BIGINT NOT NULL,
    -- Milliseconds for which moves could be made, as last stored. Game clocks run on it.
    play_time     BIGINT NOT NULL,
    -- The system that the ratings were computed by.
    rating_system TEXT
);
INSERT INTO hall (epoch, play_time) VALUES (0, 0);

-- A write lands only while its epoch has a row here. `position` is that of its latest transaction.
CREATE TABLE writers (
    epoch    BIGINT PRIMARY KEY,
    instance UUID NOT NULL,
    position BIGINT NOT NULL
);

CREATE TABLE players (
    id            UUID PRIMARY KEY,
    name          TEXT NOT NULL,
    -- The name without its case, and as it looks: neither may be shared.
    name_key      TEXT UNIQUE,
    name_shape    TEXT UNIQUE,
    bot           BOOLEAN NOT NULL,
    created_at    BIGINT NOT NULL,
    -- Argon2id, as a PHC string.
    password_hash TEXT,
    banned        BOOLEAN NOT NULL DEFAULT FALSE,
    muted         BOOLEAN NOT NULL DEFAULT FALSE,
    -- The row stays, without its name, for the matches and messages that point to it.
    deleted       BOOLEAN NOT NULL DEFAULT FALSE
);
CREATE INDEX players_gone ON players (id) WHERE banned OR deleted;

CREATE TABLE tokens (
    hash       BYTEA PRIMARY KEY,
    player     UUID NOT NULL,
    created_at BIGINT NOT NULL
);
CREATE INDEX tokens_by_player ON tokens (player, created_at);

CREATE TABLE ratings (
    player        UUID NOT NULL,
    pool          TEXT NOT NULL,
    rating        DOUBLE PRECISION NOT NULL,
    deviation     DOUBLE PRECISION NOT NULL,
    volatility    DOUBLE PRECISION NOT NULL,
    wins          BIGINT NOT NULL,
    losses        BIGINT NOT NULL,
    draws         BIGINT NOT NULL,
    rated_at      BIGINT NOT NULL,
    -- Copied from the player, so that each leaderboard is one range of an index.
    bot           BOOLEAN NOT NULL DEFAULT FALSE,
    -- From then on, with no more games, the rating is provisional.
    settled_until BIGINT NOT NULL DEFAULT 0,
    PRIMARY KEY (player, pool)
);
CREATE INDEX ratings_by_rank ON ratings (pool, bot, rating, player);
-- Most ratings on an open server never settle, and the usual leaderboard must not walk them.
CREATE INDEX settled_ratings_by_rank ON ratings (pool, bot, rating, player) WHERE settled_until > 0;

-- A row for each rated result; `n` counts a player's games in the pool from 1.
CREATE TABLE rating_history (
    player   UUID NOT NULL,
    pool     TEXT NOT NULL,
    n        BIGINT NOT NULL,
    match_id UUID NOT NULL,
    rating   BIGINT NOT NULL,
    rated_at BIGINT NOT NULL,
    PRIMARY KEY (player, pool, n)
);

-- `summary` and `moves` are the match, as JSON; the rest is there to be searched.
CREATE TABLE matches (
    id         UUID PRIMARY KEY,
    game       TEXT NOT NULL,
    status     TEXT NOT NULL,
    listed     BOOLEAN NOT NULL,
    seq        BIGINT NOT NULL,
    summary    TEXT NOT NULL,
    moves      TEXT NOT NULL,
    reserved   BOOLEAN NOT NULL,
    -- When it needs a room, by play time and by the date.
    flag_at    BIGINT,
    expires_at BIGINT,
    tag        TEXT
);
CREATE INDEX matches_by_status ON matches (status, id);
CREATE INDEX matches_by_flag ON matches (flag_at) WHERE flag_at IS NOT NULL;
CREATE INDEX matches_by_expiry ON matches (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX matches_by_game ON matches (game, id);
CREATE INDEX matches_by_tag ON matches (tag, id) WHERE tag IS NOT NULL;

CREATE TABLE seats (
    player   UUID NOT NULL,
    match_id UUID NOT NULL,
    PRIMARY KEY (player, match_id)
);

-- Unfinished matches only, so that finding a player's never walks their history.
CREATE TABLE open_seats (
    match_id UUID NOT NULL,
    player   UUID NOT NULL,
    invited  BOOLEAN NOT NULL,
    PRIMARY KEY (match_id, player)
);
CREATE INDEX open_seats_by_player ON open_seats (player, match_id);

CREATE TABLE chat (
    match_id UUID NOT NULL,
    channel  TEXT NOT NULL,
    n        BIGINT NOT NULL,
    player   UUID NOT NULL,
    sent_at  BIGINT NOT NULL,
    body     TEXT NOT NULL,
    -- A removed message keeps its number, and loses its body.
    removed  BOOLEAN NOT NULL DEFAULT FALSE,
    PRIMARY KEY (match_id, channel, n)
);
CREATE INDEX chat_by_time ON chat (sent_at, match_id, channel, n);
CREATE INDEX chat_by_player ON chat (player, sent_at, match_id, channel, n);

-- One row a commit, holding its moves as lines of JSON.
CREATE TABLE journal (
    epoch    BIGINT NOT NULL,
    position BIGINT NOT NULL,
    entries  TEXT NOT NULL,
    PRIMARY KEY (epoch, position)
);
-- Its rows live for seconds, so it needs vacuuming far sooner than its size suggests.
ALTER TABLE journal SET (autovacuum_vacuum_scale_factor = 0, autovacuum_vacuum_threshold = 1000);

-- Journal lines that a recovery could not fold into their match, kept for repair by hand.
CREATE TABLE salvage (
    epoch   BIGINT PRIMARY KEY,
    entries TEXT NOT NULL
);
