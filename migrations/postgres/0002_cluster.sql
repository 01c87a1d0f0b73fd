-- A cluster's nodes are the rows of `writers`. A single server leaves these columns at their defaults.
-- By the database's clock. Past it, any node may retire the epoch.
ALTER TABLE writers ADD COLUMN lease_until BIGINT NOT NULL DEFAULT 0;
-- The node's play time at its last renewal, where its clocks stop if it dies.
ALTER TABLE writers ADD COLUMN play_time BIGINT NOT NULL DEFAULT 0;
-- Whether it takes rooms, whether it can reach NATS, how many nodes it hears, and whether it has stood aside.
ALTER TABLE writers ADD COLUMN hosts BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE writers ADD COLUMN linked BOOLEAN NOT NULL DEFAULT FALSE;
ALTER TABLE writers ADD COLUMN hears BIGINT NOT NULL DEFAULT 0;
ALTER TABLE writers ADD COLUMN cut_off BOOLEAN NOT NULL DEFAULT FALSE;

-- In a cluster, a match is in memory only on the node whose epoch is here.
CREATE TABLE owners (
    match_id UUID PRIMARY KEY,
    epoch    BIGINT NOT NULL
);
CREATE INDEX owners_by_epoch ON owners (epoch);
