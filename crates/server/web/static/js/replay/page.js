// Opens a PGN file, and steps through its games.

import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { announce, loading, messageOf } from "../lib/feedback.js";
import { setTitle } from "../shell/router.js";
import { gameChooser } from "./chooser.js";
import { titleOf } from "./game.js";
import { acceptDrops, openingForm } from "./opening.js";
import { gameViewer } from "./viewer.js";

/** @import {Visit} from "../shell/router.js" */
/** @import {Game, Reading} from "./game.js" */

/**
 * It outlives the page, which is shown afresh on signing in and on coming back.
 * @type {Reading | null}
 */
let kept = null;

/**
 * @param {Visit} visit
 * @returns {void}
 */
export default function replayPage({ root, signal }) {
  const problem = h("p", { class: "problem", role: "alert" });
  const content = h("div", { class: "stack" });
  let showing = new AbortController();
  let opening = new AbortController();

  /** @type {(file: Blob, name: string) => Promise<void>} */
  const open = async (file, name) => {
    opening.abort();
    opening = new AbortController();
    const wanted = AbortSignal.any([signal, opening.signal]);
    const spinner = h("div", { class: "replay-busy" }, loading());
    root.append(spinner);
    problem.textContent = "";
    try {
      kept = { name, games: await gamesIn(file, wanted), index: 0, ply: 0, flipped: false, search: "" };
      showReading(kept);
      content.querySelector("h1")?.focus();
    } catch (error) {
      if (!wanted.aborted) problem.textContent = messageOf(error);
    }
    spinner.remove();
  };

  /** @type {() => void} */
  const showForm = () => {
    showing.abort();
    kept = null;
    setTitle("Replay");
    fill(content, openingForm(open, problem));
  };

  /** @type {(reading: Reading) => void} */
  const showReading = (reading) => {
    const viewer = h("div", { class: "replay-viewer" });
    /** @type {(game: Game) => void} */
    const showGame = (game) => {
      showing.abort();
      showing = new AbortController();
      setTitle(titleOf(game));
      fill(viewer, gameViewer(game, reading, AbortSignal.any([signal, showing.signal])));
    };
    /** @type {(game: Game, index: number) => void} */
    const choose = (game, index) => {
      Object.assign(reading, { index, ply: 0 });
      showGame(game);
      announce(`Game ${index + 1}: ${titleOf(game)}`);
      viewer.scrollIntoView({ block: "nearest" });
    };
    /** @type {() => void} */
    const close = () => {
      problem.textContent = "";
      showForm();
      content.querySelector("textarea")?.focus();
    };
    const header = h(
      "div",
      { class: "replay-header" },
      h("h1", { tabindex: -1 }, reading.name),
      h("button", { class: "button small", type: "button", onclick: close }, "Open another"),
    );
    fill(
      content,
      header,
      problem,
      h("div", { class: "replay-reading" }, viewer, reading.games.length > 1 && gameChooser(reading, choose)),
    );
    showGame(/** @type {Game} */ (reading.games[reading.index]));
  };

  fill(root, content);
  acceptDrops(root, open, signal);
  if (kept) showReading(kept);
  else showForm();
}

/**
 * The bytes are sent as they are, since the server works out their encoding.
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<Game[]>} at least one
 */
async function gamesIn(file, signal) {
  // The server would hang up in mid-upload, and its reason be lost.
  if (file.size > 5 * 2 ** 20)
    throw new Error("This file is larger than 5 MiB. Split it, and open one part at a time.");
  const { games } = await post("/pgn", file, { signal });
  if (games.length === 0) throw new Error("No game was found in this PGN.");
  return games;
}
