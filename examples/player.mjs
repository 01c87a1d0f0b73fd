// A whole player, on the client library: node player.mjs [http://127.0.0.1:8080]

import { Boardhall } from "boardhall";

const hall = new Boardhall(process.argv[2] ?? "http://127.0.0.1:8080");
await hall.signUp();
const match = await hall.findMatch({ game: "connect_four", clock: { initial_ms: 60_000 } });
for await (const { legal_moves, ply } of match.turns()) {
  const move = legal_moves[Math.floor(Math.random() * legal_moves.length)];
  await match.play(String(move), ply);
}
console.log(`seat ${match.seat}, winner ${match.state.result?.winner ?? "none"}`);
hall.close();
