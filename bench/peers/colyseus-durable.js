// Connect Four on Colyseus, doing Boardhall's work: each move is in SQLite before it is broadcast, and each game is a
// new room with a stored result.

import { createServer } from "node:http";

import { Room, defineRoom, defineServer, matchMaker } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { dropDisc, emptyBoard, resultAfter } from "./connect-four.js";
import { store } from "./group-commit.js";
import { HOST, announce } from "./listening.js";

/** @import { Client } from "@colyseus/core" */

const GAME = "connect_four";
let lastGame = 0;

class ConnectFourRoom extends Room {
  maxClients = 2;
  /** There is no synchronised state, so the timer for its patches may as well be slow. */
  patchRate = 60_000;
  game = ++lastGame;
  /** @type {string[]} Session ids, in the order of play. */
  seats = [];
  board = emptyBoard();
  /** @type {number[]} */
  columns = [];
  isWriting = false;
  isOver = false;
  /** @type {Set<Client>} */
  wantRematch = new Set();

  async onCreate() {
    this.onMessage("move", (client, move) => this.play(client, move));
    this.onMessage("rematch", (client) => this.agreeRematch(client));
    await store(["game", this.game, Date.now()]);
  }

  /** @param {Client} client */
  onJoin(client) {
    this.seats.push(client.sessionId);
  }

  /**
   * @param {Client} client
   * @param {{column: number, ply: number} | undefined} move
   */
  async play(client, move) {
    const seat = this.columns.length % 2;
    if (this.isOver || this.isWriting || this.seats.length < 2 || this.seats[seat] !== client.sessionId) {
      client.send("refused", "it is not your turn");
    } else if (move?.ply !== this.columns.length) {
      client.send("refused", "the move is stale");
    } else if (!dropDisc(this.board, move.column, seat)) {
      client.send("refused", "that column takes no disc");
    } else {
      await this.finishTurn(seat, move.column);
    }
  }

  /**
   * @param {number} seat
   * @param {number} column
   */
  async finishTurn(seat, column) {
    const ply = this.columns.push(column);
    const result = resultAfter(this.board, column);
    const winner = result?.winner ?? null;
    [this.isOver, this.isWriting] = [result !== undefined, true];
    await store(
      result
        ? ["result", JSON.stringify(this.seats), JSON.stringify(this.columns), winner, Date.now(), this.game]
        : ["move", this.game, ply, column],
    );
    this.isWriting = false;
    this.broadcast("moved", { ply, seat, column, over: this.isOver, winner });
  }

  /**
   * Once both have asked, each gets a seat in a new room, which spares them a request to the matchmaker.
   * @param {Client} client
   */
  async agreeRematch(client) {
    if (!this.isOver || this.wantRematch.has(client) || this.wantRematch.add(client).size < 2) return;
    const room = await matchMaker.createRoom(GAME, {});
    for (const player of this.wantRematch) player.send("rematch", await matchMaker.reserveSeatFor(room, {}));
  }
}

const http = createServer();
const server = defineServer({
  greet: false,
  transport: new WebSocketTransport({ server: http }),
  rooms: { [GAME]: defineRoom(ConnectFourRoom) },
});
await server.listen(0, HOST);
announce(http);
