// Signs up, queues for Connect Four and plays random moves, over a WebSocket.
// Run it twice, or beside play.py: node examples/play.mjs [http://127.0.0.1:8080]
// Node 20 needs --experimental-websocket before the file's name.

/** @typedef {{ply: number, turn: number | null, legal_moves: string[], result: {scores: number[]} | null}} State */
/** @typedef {State & {seats: {player: {id: string}}[]}} Match */
/** @typedef {{type: "snapshot" | "updated", match: Match} | ({type: "moved"} & State)} Change */
/** @typedef {{match_id: string} & (Change | {type: "match_started"})} MatchFrame */
/** @typedef {MatchFrame | {type: "ok", id: string} | {type: "error", detail: string}} Frame */

const api = new URL("/api/v1", process.argv[2] ?? "http://127.0.0.1:8080").href;
const settings = { game: "connect_four", clock: { initial_ms: 60_000, increment_ms: 1_000 } };

/** @type {(path: string, body: object, token?: string) => Promise<unknown>} */
async function post(path, body, token) {
  const headers = new Headers(token ? { Authorization: `Bearer ${token}` } : {});
  const reply = await fetch(api + path, { method: "POST", headers, body: JSON.stringify(body) });
  if (!reply.ok) throw new Error(`${path}: ${reply.status} ${await reply.text()}`);
  return reply.json();
}

const account = await post("/players", { bot: true });
const { token, player } = /** @type {{token: string, player: {id: string, name: string}}} */ (account);
const socket = new WebSocket(`${api.replace(/^http/, "ws")}/ws`);
const send = (/** @type {object} */ frame) => socket.send(JSON.stringify(frame));
let seat = -1;

/** @type {(match_id: string, state: State) => void} */
function play(match_id, { ply, turn, legal_moves, result }) {
  if (turn === seat) {
    send({ type: "move", match_id, ply, move: legal_moves[Math.floor(Math.random() * legal_moves.length)] });
  } else if (turn === null) {
    const score = result?.scores[seat];
    console.log(`match ${match_id}: ${score === undefined ? "aborted" : ["lost", "drew", "won"][score + 1]}`);
    socket.onclose = null;
    socket.close();
  }
}

socket.onopen = () => send({ type: "auth", id: "signed-in", token });
socket.onclose = (/** @type {CloseEvent} */ { code, reason }) => {
  throw new Error(`the socket closed: ${code} ${reason}`);
};
socket.onmessage = async (/** @type {MessageEvent<string>} */ { data }) => {
  const frame = /** @type {Frame} */ (JSON.parse(data));
  if (frame.type === "error") throw new Error(frame.detail);
  if (frame.type === "match_started") send({ type: "watch", match_id: frame.match_id });
  if (frame.type === "snapshot") seat = frame.match.seats.findIndex((each) => each.player.id === player.id);
  if (frame.type === "snapshot") play(frame.match_id, frame.match);
  if (frame.type === "updated" && frame.match.turn === null) play(frame.match_id, frame.match);
  if (frame.type === "moved") play(frame.match_id, frame);
  // Queue only once signed in, or match_started could be missed.
  if (frame.type === "ok" && frame.id === "signed-in") {
    console.log(`${player.name} is waiting for an opponent`);
    await post("/queue", settings, token);
  }
};
