// Connect Four on boardgame.io, in memory.

import { createRequire } from "node:module";

import { dropDisc, emptyBoard, resultAfter } from "./connect-four.js";
import { HOST, announce } from "./listening.js";

// Its entry points are folders, which only `require` can resolve.
const require = createRequire(import.meta.url);
/** @type {typeof import("boardgame.io/dist/types/packages/core.js")} */
const { INVALID_MOVE } = require("boardgame.io/core");
/** @type {typeof import("boardgame.io/dist/types/packages/server.js")} */
const { Server } = require("boardgame.io/server");

/** @type {import("boardgame.io").Game<{board: import("./connect-four.js").Board, lastColumn: number | null}>} */
const connectFour = {
  name: "connect-four",
  minPlayers: 2,
  maxPlayers: 2,
  disableUndo: true,
  setup: () => ({ board: emptyBoard(), lastColumn: null }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    drop: ({ G, playerID }, column) => {
      if (!dropDisc(G.board, column, Number(playerID))) return INVALID_MOVE;
      G.lastColumn = column;
      return undefined;
    },
  },
  endIf: ({ G }) => (G.lastColumn === null ? undefined : resultAfter(G.board, G.lastColumn)),
};

// `run` has no setting for the host, but hands `port` to Node's `listen`, which also takes this form.
const loopback = /** @type {number} */ (/** @type {unknown} */ ({ host: HOST, port: 0 }));
const { appServer } = await Server({ games: [connectFour], origins: false }).run({ port: loopback });
announce(appServer);
