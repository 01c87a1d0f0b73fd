// Builds the state of an analysis board from its address.

import { getGames } from "../home/rule-fields.js";
import { get, post } from "../lib/api.js";
import { toast } from "../lib/feedback.js";
import { isOver, movesInTurn, ownSeat } from "../lib/matches.js";
import { readView } from "./link.js";
import { AnalysisState, MAX_LINES } from "./state.js";

/** @import {Analysis, Match, Move, Options} from "../lib/types.js" */

/** A link with many lines may meet the limit on requests. */
const RETRY_MS = 5000;

/**
 * @param {URLSearchParams} query
 * @param {string} hash
 * @param {AbortSignal} signal
 * @returns {Promise<AnalysisState>}
 */
export async function openBoard(query, hash, signal) {
  const id = query.get("match");
  const match = id === null ? null : /** @type {Match} */ (await get(`/matches/${encodeURIComponent(id)}`, { signal }));
  if (match && !isOver(match)) throw new Error("This game has not ended yet.");
  const game = match?.game ?? query.get("game") ?? "";
  /** @type {(options: Options, moves: string[]) => Promise<Analysis>} */
  const replay = (options, moves) =>
    post(
      `/games/${encodeURIComponent(game)}/analysis`,
      { options, moves },
      { signal, retryForMs: moves.length && RETRY_MS },
    );
  const [start, games] = await Promise.all([replay(match?.options ?? readOptions(query), []), getGames()]);
  const sides = match?.seats.map(({ side }) => side) ?? games.find((known) => known.game === game)?.sides ?? [];
  const state = new AnalysisState({ game, sides, start, match }, signal);

  const played = match ? movesInTurn(match) : [];
  for (const position of state.addLine(state.root, played).path()) position.wasPlayed = match !== null;
  const view = readView(
    hash,
    played.map(({ move }) => move),
  );
  const ends = [];
  for (const line of view.lines.slice(0, MAX_LINES)) {
    const isPlayed = line.every((move, ply) => move === played[ply]?.move);
    const steps = isPlayed
      ? played.slice(0, line.length)
      : await legalPart(line, (moves) => replay(start.options, moves));
    ends.push(state.addLine(state.root, steps));
  }
  const [index, ply] = view.at ?? [0, Infinity];
  const line = (ends[index] ?? state.root).line();
  state.flipped = game === "chess" && (view.flipped ?? (match !== null && ownSeat(match) === 1));
  state.retrying = state.root.line().find((each) => each.wasPlayed && each.ply === view.retry) ?? null;
  state.goTo(line[Math.min(ply, line.length - 1)] ?? state.root);
  return state;
}

/**
 * @param {URLSearchParams} query
 * @returns {Options}
 */
function readOptions(query) {
  try {
    return JSON.parse(query.get("options") ?? "{}");
  } catch {
    throw new Error("This link is damaged. Check that all of it was copied.");
  }
}

/**
 * @param {string[]} line
 * @param {(moves: string[]) => Promise<Analysis>} replay
 * @returns {Promise<Move[]>}
 */
async function legalPart(line, replay) {
  try {
    return (await replay(line)).moves;
  } catch (error) {
    const ply = error instanceof Error && /^moves\[(\d+)/.exec(error.message)?.[1];
    if (!ply) throw error;
    toast(`A line was cut short, because ${line[Number(ply)]} cannot be played in it.`);
    return (await replay(line.slice(0, Number(ply)))).moves;
  }
}
