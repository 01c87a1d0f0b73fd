// Commits each batch of writes as one transaction, with Boardhall's settings for durability.

import { parentPort } from "node:worker_threads";

import Database from "better-sqlite3";

/** @import { Write } from "./group-commit.js" */

const database = new Database("colyseus.db");
// Moves are only appended, with no index, since a finished game's row has them all.
database.exec(`
  PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA wal_autocheckpoint = 4000;
  CREATE TABLE games (
    id INTEGER PRIMARY KEY, started_at INTEGER NOT NULL, ended_at INTEGER, seats TEXT, moves TEXT, winner INTEGER
  );
  CREATE TABLE moves (game INTEGER NOT NULL, ply INTEGER NOT NULL, disc_column INTEGER NOT NULL);
`);
const statements = {
  game: database.prepare("INSERT INTO games (id, started_at) VALUES (?, ?)"),
  move: database.prepare("INSERT INTO moves VALUES (?, ?, ?)"),
  result: database.prepare("UPDATE games SET seats = ?, moves = ?, winner = ?, ended_at = ? WHERE id = ?"),
};
const commit = database.transaction((/** @type {Write[]} */ writes) => {
  for (const [name, ...values] of writes) statements[name].run(values);
});

parentPort?.on("message", (batch) => {
  commit(JSON.parse(batch));
  parentPort?.postMessage(null);
});
