ALTER TABLE players ADD COLUMN role TEXT NOT NULL DEFAULT 'player';
ALTER TABLE players ADD COLUMN real_name TEXT;
ALTER TABLE players ADD COLUMN group_name TEXT;
-- The group's name without its case.
ALTER TABLE players ADD COLUMN group_key TEXT;
-- An organiser has had its password or a token of it, so neither can be kept through a promotion.
ALTER TABLE players ADD COLUMN known_to_organiser BOOLEAN NOT NULL DEFAULT FALSE;
CREATE INDEX staff ON players (role) WHERE role <> 'player';
CREATE INDEX players_by_group ON players (group_key, id) WHERE group_key IS NOT NULL;

-- What an admin has set, each as JSON. A flag outranks it.
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

-- The hashes of one-time codes that make an admin. One that a server printed works only while there is no admin.
CREATE TABLE setup_codes (
    hash         BYTEA PRIMARY KEY,
    expires_at   BIGINT NOT NULL,
    is_for_first BOOLEAN NOT NULL
);

CREATE TABLE blocks (
    player  UUID NOT NULL,
    blocked UUID NOT NULL,
    PRIMARY KEY (player, blocked)
);
CREATE INDEX blocks_by_blocked ON blocks (blocked, player);

-- Invitations that were declined in the last few minutes.
CREATE TABLE declines (
    inviter UUID NOT NULL,
    invitee UUID NOT NULL,
    at      BIGINT NOT NULL,
    PRIMARY KEY (inviter, invitee)
);
CREATE INDEX declines_by_age ON declines (at);

CREATE TABLE reports (
    id            UUID PRIMARY KEY NOT NULL,
    reporter      UUID NOT NULL,
    reporter_name TEXT NOT NULL,
    player        UUID NOT NULL,
    player_name   TEXT NOT NULL,
    match_id      UUID,
    body          TEXT NOT NULL,
    created_at    BIGINT NOT NULL,
    closed_at     BIGINT
);
CREATE INDEX reports_by_reporter ON reports (reporter, id);
CREATE INDEX open_reports ON reports (id) WHERE closed_at IS NULL;
CREATE INDEX reports_by_closing ON reports (closed_at) WHERE closed_at IS NOT NULL;

-- A report's own copy of its match's chat.
CREATE TABLE evidence (
    report  UUID NOT NULL,
    channel TEXT NOT NULL,
    n       BIGINT NOT NULL,
    player  UUID NOT NULL,
    name    TEXT NOT NULL,
    sent_at BIGINT NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (report, channel, n)
);

-- It holds ids and no names. `actor` is null for the admin token.
CREATE TABLE audit (
    id      UUID PRIMARY KEY NOT NULL,
    at      BIGINT NOT NULL,
    actor   UUID,
    action  TEXT NOT NULL,
    player  UUID,
    subject UUID,
    detail  TEXT
);
CREATE INDEX audit_by_age ON audit (at);

-- A row for each seat of a completed match that is not void, not a no-show and has no built-in bot.
-- `halves` is twice its points.
CREATE TABLE results (
    game     TEXT NOT NULL,
    ended_at BIGINT NOT NULL,
    match_id UUID NOT NULL,
    player   UUID NOT NULL,
    halves   BIGINT NOT NULL,
    rated    BOOLEAN NOT NULL,
    PRIMARY KEY (game, ended_at, match_id, player)
);
INSERT INTO results (game, ended_at, match_id, player, halves, rated)
SELECT m.game, (m.summary #>> '{ending,at}')::bigint, m.id, (seat.value #>> '{occupant,player}')::uuid,
    CASE WHEN (m.summary #>> '{ending,verdict,completed,winner}')::int = seat.n - 1 THEN 2
         WHEN m.summary #>> '{ending,verdict,completed,winner}' IS NULL AND seat.value ->> 'out_at' IS NULL THEN 1
         ELSE 0 END,
    (m.summary ->> 'rated')::boolean
FROM (SELECT id, game, summary::jsonb FROM matches
      WHERE status = 'completed' AND summary NOT LIKE '%"player":"b07b07b0-7b07-8000-%' OFFSET 0) m,
    jsonb_array_elements(m.summary -> 'seats') WITH ORDINALITY AS seat (value, n);
