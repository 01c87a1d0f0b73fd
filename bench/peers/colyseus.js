// Connect Four on Colyseus, in memory.
//
// Two choices favour it. A move is broadcast at once as a message, where synchronised state would
// wait for the next patch. And a finished game resets the board, so a new one costs no new room.

import { createServer } from "node:http";

import { Room, defineRoom, defineServer } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";

import { dropDisc, emptyBoard, resultAfter } from "./connect-four.js";
import { HOST, announce } from "./listening.js";

/** @import { Client } from "@colyseus/core" */

class ConnectFourRoom extends Room {
  maxClients = 2;
  /** @type {string[]} Session ids, in the order of play. */
  seats = [];
  board = emptyBoard();
  ply = 0;

  onCreate() {
    this.onMessage("move", (client, move) => this.play(client, move));
  }

  /** @param {Client} client */
  onJoin(client) {
    this.seats.push(client.sessionId);
  }

  /**
   * @param {Client} client
   * @param {{column: number, ply: number} | undefined} move
   */
  play(client, move) {
    const seat = this.ply % 2;
    if (this.seats.length < 2 || this.seats[seat] !== client.sessionId) {
      client.send("refused", "it is not your turn");
    } else if (move?.ply !== this.ply) {
      client.send("refused", "the move is stale");
    } else if (!dropDisc(this.board, move.column, seat)) {
      client.send("refused", "that column takes no disc");
    } else {
      this.finishTurn(seat, move.column);
    }
  }

  /**
   * @param {number} seat
   * @param {number} column
   */
  finishTurn(seat, column) {
    this.ply += 1;
    const result = resultAfter(this.board, column);
    const over = result !== undefined;
    this.broadcast("moved", { ply: this.ply, seat, column, over, winner: result?.winner ?? null });
    if (over) {
      this.board = emptyBoard();
      this.ply = 0;
    }
  }
}

const http = createServer();
const server = defineServer({
  greet: false,
  transport: new WebSocketTransport({ server: http }),
  rooms: { connect_four: defineRoom(ConnectFourRoom) },
});
await server.listen(0, HOST);
announce(http);
