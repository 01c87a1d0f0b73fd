-- What a node is called in logs and metrics. Null for a single server, and for a node of release 0.1.0.
ALTER TABLE writers ADD COLUMN name TEXT;
-- The ids of players whose moves it cannot pass on just now, with spaces between.
ALTER TABLE writers ADD COLUMN stranded TEXT NOT NULL DEFAULT '';

-- Nodes of release 0.1.0 write no `results`. Once they are gone, matches past this id are checked. Null when done.
ALTER TABLE hall ADD COLUMN results_checked UUID;
UPDATE hall SET results_checked = '00000000-0000-0000-0000-000000000000'
WHERE EXISTS (SELECT 1 FROM writers WHERE lease_until > 0 AND journal_format = 1);

-- Raised once a cluster has no older node, and may store what one would lose. None can then join it again.
ALTER TABLE hall ADD COLUMN least_journal_format BIGINT NOT NULL DEFAULT 1;

CREATE FUNCTION refuse_older_node() RETURNS TRIGGER LANGUAGE plpgsql AS $$
BEGIN
    IF NEW.journal_format < (SELECT least_journal_format FROM hall) THEN
        RAISE 'the rest of the cluster has been upgraded; upgrade this node too';
    END IF;
    RETURN NEW;
END
$$;
CREATE TRIGGER refuse_older_node BEFORE INSERT ON writers FOR EACH ROW EXECUTE FUNCTION refuse_older_node();

-- What ACME has given: an account's key, or a certificate with its key. `name` says which, and from whom.
CREATE TABLE certificates (
    name TEXT PRIMARY KEY,
    body BYTEA NOT NULL
);
