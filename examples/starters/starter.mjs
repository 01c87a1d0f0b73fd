#!/usr/bin/env node
// Plays any game at random. Try it: boardhall contest connect_four starter.mjs bot:1

import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const turn = JSON.parse(line); // game, options, seat, position, board, legal_moves, moves, remaining_ms
  const move = turn.legal_moves[Math.floor(Math.random() * turn.legal_moves.length)];
  console.log(move); // Anything else that you print must go to console.error.
}
