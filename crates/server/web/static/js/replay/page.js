// Opens a PGN file, and steps through its games.

import { hasCode } from "../lib/errors.js";
import { within } from "../lib/scope.js";
import { session } from "../lib/session.js";
import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { announce, load, loading, messageOf } from "../lib/feedback.js";
import { setTitle } from "../shell/title.js";
import { encodingChoice } from "./encoding.js";
import { gameList } from "./game-list.js";
import { titleOf } from "./game.js";
import { acceptDrops, uploadForm } from "./upload.js";
import { gameViewer } from "./viewer.js";

/** @import {PageContext} from "../shell/router.js" */
/** @import {Game, ReplayState} from "./game.js" */

/** @typedef {{games: Game[], encoding: string, has_bad_bytes: boolean}} PgnFile */

/**
 * The open file outlives the page, which is rendered again on signing in and on coming back, but not its player.
 * @type {ReplayState | null}
 */
let openFile = null;
session.addEventListener("leave", () => (openFile = null));

const UPLOAD_TRIES = 20;

/**
 * @param {PageContext} context
 * @returns {void}
 */
export default function replayPage({ root, signal }) {
  const errorText = h("p", { class: "form-error", role: "alert" });
  const content = h("div", { class: "stack" });
  let viewerController = new AbortController();
  let uploadController = new AbortController();

  /** @type {(file: Blob, name: string) => Promise<void>} */
  const open = async (file, name) => {
    uploadController.abort();
    uploadController = within(signal);
    const uploadSignal = uploadController.signal;
    const spinner = h("div", { class: "replay-busy" }, loading());
    root.append(spinner);
    errorText.textContent = "";
    try {
      const { games, encoding, has_bad_bytes: hasBadBytes } = await readPgn(file, uploadSignal);
      openFile = { name, file, encoding, hasBadBytes, games, index: 0, ply: 0, flipped: false, search: "" };
      showFile(openFile);
      content.querySelector("h1")?.focus();
    } catch (error) {
      if (!uploadSignal.aborted) errorText.textContent = messageOf(error);
    }
    spinner.remove();
  };

  /** @type {() => void} */
  const showForm = () => {
    viewerController.abort();
    openFile = null;
    setTitle("Replay");
    fill(content, uploadForm(open, errorText));
  };

  /** @type {(replay: ReplayState) => void} */
  const showFile = (replay) => {
    const viewer = h("div", { class: "replay-viewer" });
    /** @type {(game: Game) => Promise<void>} */ const showGame = (game) => {
      viewerController.abort();
      viewerController = within(signal);
      setTitle(titleOf(game));
      const [element, shown] = [h("div"), viewerController.signal];
      fill(viewer, element);
      return load(element, () => gameViewer(game, replay, shown));
    };
    /** @type {(game: Game, index: number) => Promise<void>} */ const choose = async (game, index) => {
      Object.assign(replay, { index, ply: 0 });
      await showGame(game);
      announce(`Game ${index + 1}: ${titleOf(game)}`);
      viewer.querySelector(".board, .notice")?.scrollIntoView({ block: "nearest" });
    };
    /** @type {() => void} */
    const close = () => {
      errorText.textContent = "";
      showForm();
      content.querySelector("textarea")?.focus();
    };
    const header = h(
      "div",
      { class: "replay-header" },
      h("h1", { tabindex: -1 }, replay.name),
      h("button", { class: "button small", type: "button", onclick: close }, "Open another"),
    );
    fill(
      content,
      header,
      errorText,
      encodingChoice(replay, (charset) =>
        open(new Blob([replay.file], { type: `text/plain;charset=${charset}` }), replay.name),
      ),
      h(
        "div",
        { class: replay.games.length > 1 ? "replay-file has-list" : "replay-file" },
        viewer,
        replay.games.length > 1 && gameList(replay, choose),
      ),
    );
    showGame(/** @type {Game} */ (replay.games[replay.index]));
  };

  fill(root, content);
  acceptDrops(root, open, signal);
  if (openFile) showFile(openFile);
  else showForm();
}

/**
 * The bytes are sent as they are, since the server works out their encoding.
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<PgnFile>} with at least one game
 */
async function readPgn(file, signal) {
  // The server would close the connection during the upload, and its error would be lost.
  if (file.size > 5 * 2 ** 20)
    throw new Error("This file is larger than 5 MiB. Split it, and open one part at a time.");
  const read = await upload(file, signal);
  if (read.games.length === 0) throw new Error("No game was found in this PGN.");
  return read;
}

/**
 * A class that opens a large file all at once takes turns.
 * @param {Blob} file
 * @param {AbortSignal} signal
 * @returns {Promise<PgnFile>}
 */
async function upload(file, signal) {
  for (let tries = 1; ; tries++) {
    try {
      return await post("/pgn", file, { signal });
    } catch (error) {
      if (!hasCode(error, "rate_limited") || tries === UPLOAD_TRIES) throw error;
      await new Promise((resolve) => setTimeout(resolve, 1000 + 1000 * Math.random()));
    }
  }
}
