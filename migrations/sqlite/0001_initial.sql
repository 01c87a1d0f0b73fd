-- Times are milliseconds since 1970, UTC. Ids are 16-byte UUIDs.

-- One row. `epoch` rises each time a server starts or recovers.
CREATE TABLE hall (
    epoch         INTEGER NOT NULL,
    -- Milliseconds for which moves could be made, as last stored. Game clocks run on it.
    play_time     INTEGER NOT NULL,
    -- The system that the ratings were computed by.
    rating_system TEXT
) STRICT;
INSERT INTO hall (epoch, play_time) VALUES (0, 0);

-- A write lands only while its epoch has a row here. `position` is that of its latest transaction.
CREATE TABLE writers (
    epoch    INTEGER PRIMARY KEY,
    instance BLOB NOT NULL,
    position INTEGER NOT NULL
) STRICT;

CREATE TABLE players (
    id            BLOB PRIMARY KEY,
    name          TEXT NOT NULL,
    -- The name without its case, and as it looks: neither may be shared.
    name_key      TEXT UNIQUE,
    name_shape    TEXT UNIQUE,
    bot           INTEGER NOT NULL,
    created_at    INTEGER NOT NULL,
    -- Argon2id, as a PHC string.
    password_hash TEXT,
    banned        INTEGER NOT NULL DEFAULT FALSE,
    muted         INTEGER NOT NULL DEFAULT FALSE,
    -- The row stays, without its name, for the matches and messages that point to it.
    deleted       INTEGER NOT NULL DEFAULT FALSE
) STRICT, WITHOUT ROWID;
CREATE INDEX players_gone ON players (id) WHERE banned OR deleted;

CREATE TABLE tokens (
    hash       BLOB PRIMARY KEY,
    player     BLOB NOT NULL,
    created_at INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX tokens_by_player ON tokens (player, created_at);

CREATE TABLE ratings (
    player        BLOB NOT NULL,
    pool          TEXT NOT NULL,
    rating        REAL NOT NULL,
    deviation     REAL NOT NULL,
    volatility    REAL NOT NULL,
    wins          INTEGER NOT NULL,
    losses        INTEGER NOT NULL,
    draws         INTEGER NOT NULL,
    rated_at      INTEGER NOT NULL,
    -- Copied from the player, so that each leaderboard is one range of an index.
    bot           INTEGER NOT NULL DEFAULT FALSE,
    -- From then on, with no more games, the rating is provisional.
    settled_until INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (player, pool)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (pool, bot, rating, player);
-- Most ratings on an open server never settle, and the usual leaderboard must not walk them.
CREATE INDEX settled_ratings_by_rank ON ratings (pool, bot, rating, player) WHERE settled_until > 0;

-- A row for each rated result; `n` counts a player's games in the pool from 1.
CREATE TABLE rating_history (
    player   BLOB NOT NULL,
    pool     TEXT NOT NULL,
    n        INTEGER NOT NULL,
    match_id BLOB NOT NULL,
    rating   INTEGER NOT NULL,
    rated_at INTEGER NOT NULL,
    PRIMARY KEY (player, pool, n)
) STRICT, WITHOUT ROWID;

-- `summary` and `moves` are the match, as JSON; the rest is there to be searched.
CREATE TABLE matches (
    id         BLOB PRIMARY KEY NOT NULL,
    game       TEXT NOT NULL,
    status     TEXT NOT NULL,
    listed     INTEGER NOT NULL,
    seq        INTEGER NOT NULL,
    summary    TEXT NOT NULL,
    moves      TEXT NOT NULL,
    reserved   INTEGER NOT NULL,
    -- When it needs a room, by play time and by the date.
    flag_at    INTEGER,
    expires_at INTEGER,
    tag        TEXT
) STRICT;
CREATE INDEX matches_by_status ON matches (status, id);
CREATE INDEX matches_by_flag ON matches (flag_at) WHERE flag_at IS NOT NULL;
CREATE INDEX matches_by_expiry ON matches (expires_at) WHERE expires_at IS NOT NULL;
CREATE INDEX matches_by_game ON matches (game, id);
CREATE INDEX matches_by_tag ON matches (tag, id) WHERE tag IS NOT NULL;

CREATE TABLE seats (
    player   BLOB NOT NULL,
    match_id BLOB NOT NULL,
    PRIMARY KEY (player, match_id)
) STRICT, WITHOUT ROWID;

-- Unfinished matches only, so that finding a player's never walks their history.
CREATE TABLE open_seats (
    match_id BLOB NOT NULL,
    player   BLOB NOT NULL,
    invited  INTEGER NOT NULL,
    PRIMARY KEY (match_id, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX open_seats_by_player ON open_seats (player, match_id);

CREATE TABLE chat (
    match_id BLOB NOT NULL,
    channel  TEXT NOT NULL,
    n        INTEGER NOT NULL,
    player   BLOB NOT NULL,
    sent_at  INTEGER NOT NULL,
    body     TEXT NOT NULL,
    -- A removed message keeps its number, and loses its body.
    removed  INTEGER NOT NULL DEFAULT FALSE,
    PRIMARY KEY (match_id, channel, n)
) STRICT, WITHOUT ROWID;
CREATE INDEX chat_by_time ON chat (sent_at, match_id, channel, n);
CREATE INDEX chat_by_player ON chat (player, sent_at, match_id, channel, n);

-- One row a commit, holding its moves as lines of JSON.
CREATE TABLE journal (
    epoch    INTEGER NOT NULL,
    position INTEGER NOT NULL,
    entries  TEXT NOT NULL,
    PRIMARY KEY (epoch, position)
) STRICT, WITHOUT ROWID;

-- Journal lines that a recovery could not fold into their match, kept for repair by hand.
CREATE TABLE salvage (
    epoch   INTEGER PRIMARY KEY,
    entries TEXT NOT NULL
) STRICT;
