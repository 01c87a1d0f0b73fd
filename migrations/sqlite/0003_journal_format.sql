-- The newest kind of journal line that the writer can fold: 1 is moves alone, and 2 adds offers and takebacks.
ALTER TABLE writers ADD COLUMN journal_format INTEGER NOT NULL DEFAULT 1;
