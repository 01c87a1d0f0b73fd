-- A cluster's nodes are the rows of `writers`. A single server leaves these columns at their defaults.
-- By the database's clock. Past it, any node may retire the epoch.
ALTER TABLE writers ADD COLUMN lease_until INTEGER NOT NULL DEFAULT 0;
-- The node's play time at its last renewal, where its clocks stop if it dies.
ALTER TABLE writers ADD COLUMN play_time INTEGER NOT NULL DEFAULT 0;
-- Whether it takes rooms, whether it can reach NATS, how many nodes it hears, and whether it has stood aside.
ALTER TABLE writers ADD COLUMN hosts INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE writers ADD COLUMN linked INTEGER NOT NULL DEFAULT FALSE;
ALTER TABLE writers ADD COLUMN hears INTEGER NOT NULL DEFAULT 0;
ALTER TABLE writers ADD COLUMN cut_off INTEGER NOT NULL DEFAULT FALSE;

-- In a cluster, a match is in memory only on the node whose epoch is here.
CREATE TABLE owners (
    match_id BLOB PRIMARY KEY,
    epoch    INTEGER NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX owners_by_epoch ON owners (epoch);
