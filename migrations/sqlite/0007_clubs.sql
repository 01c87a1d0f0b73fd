ALTER TABLE players ADD COLUMN role TEXT NOT NULL DEFAULT 'player';
ALTER TABLE players ADD COLUMN real_name TEXT;
ALTER TABLE players ADD COLUMN group_name TEXT;
-- The group's name without its case.
ALTER TABLE players ADD COLUMN group_key TEXT;
-- An organiser has had its password or a token of it, so neither can be kept through a promotion.
ALTER TABLE players ADD COLUMN known_to_organiser INTEGER NOT NULL DEFAULT FALSE;
CREATE INDEX staff ON players (role) WHERE role <> 'player';
CREATE INDEX players_by_group ON players (group_key, id) WHERE group_key IS NOT NULL;

-- What an admin has set, each as JSON. A flag outranks it.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
) STRICT, WITHOUT ROWID;

-- The hashes of one-time codes that make an admin. One that a server printed works only while there is no admin.
CREATE TABLE setup_codes (
    hash         BLOB PRIMARY KEY,
    expires_at   INTEGER NOT NULL,
    is_for_first INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE blocks (
    player  BLOB NOT NULL,
    blocked BLOB NOT NULL,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked, player);

-- Invitations that were declined in the last few minutes.
CREATE TABLE declines (
    inviter BLOB NOT NULL,
    invitee BLOB NOT NULL,
    at      INTEGER NOT NULL,
    PRIMARY KEY (inviter, invitee)
) STRICT, WITHOUT ROWID;
CREATE INDEX declines_by_age ON declines (at);

CREATE TABLE reports (
    id            BLOB PRIMARY KEY NOT NULL,
    reporter      BLOB NOT NULL,
    reporter_name TEXT NOT NULL,
    player        BLOB NOT NULL,
    player_name   TEXT NOT NULL,
    match_id      BLOB,
    body          TEXT NOT NULL,
    created_at    INTEGER NOT NULL,
    closed_at     INTEGER
) STRICT;
CREATE INDEX reports_by_reporter ON reports (reporter, id);
CREATE INDEX open_reports ON reports (id) WHERE closed_at IS NULL;
CREATE INDEX reports_by_closing ON reports (closed_at) WHERE closed_at IS NOT NULL;

-- A report's own copy of its match's chat.
CREATE TABLE evidence (
    report  BLOB NOT NULL,
    channel TEXT NOT NULL,
    n       INTEGER NOT NULL,
    player  BLOB NOT NULL,
    name    TEXT NOT NULL,
    sent_at INTEGER NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (report, channel, n)
) STRICT;

-- It holds ids and no names. `actor` is null for the admin token.
CREATE TABLE audit (
    id      BLOB PRIMARY KEY NOT NULL,
    at      INTEGER NOT NULL,
    actor   BLOB,
    action  TEXT NOT NULL,
    player  BLOB,
    subject BLOB,
    detail  TEXT
) STRICT;
CREATE INDEX audit_by_age ON audit (at);

-- A row for each seat of a completed match that is not void, not a no-show and has no built-in bot.
-- `halves` is twice its points.
CREATE TABLE results (
    game     TEXT NOT NULL,
    ended_at INTEGER NOT NULL,
    match_id BLOB NOT NULL,
    player   BLOB NOT NULL,
    halves   INTEGER NOT NULL,
    rated    INTEGER NOT NULL,
    PRIMARY KEY (game, ended_at, match_id, player)
) STRICT, WITHOUT ROWID;
INSERT OR IGNORE INTO results (game, ended_at, match_id, player, halves, rated)
SELECT m.game, m.summary ->> '$.ending.at', m.id, unhex(seat.value ->> '$.occupant.player', '-'),
    CASE WHEN m.summary ->> '$.ending.verdict.completed.winner' = seat.key THEN 2
         WHEN m.summary ->> '$.ending.verdict.completed.winner' IS NULL AND seat.value ->> '$.out_at' IS NULL THEN 1
         ELSE 0 END,
    m.summary ->> '$.rated'
FROM matches m, json_each(CASE WHEN json_valid(m.summary) THEN m.summary ELSE '{}' END, '$.seats') seat
WHERE m.status = 'completed' AND m.summary NOT LIKE '%"player":"b07b07b0-7b07-8000-%';
