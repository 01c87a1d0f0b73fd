// Says what a file was read as, where that is in doubt, and offers other encodings.

import { h } from "../lib/dom.js";
import { field } from "../lib/forms.js";

/** @import {ReplayState} from "./game.js" */

/** @type {Record<string, string>} */
const ENCODINGS = {
  "UTF-8": "Unicode",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1257": "Baltic",
  GBK: "Chinese",
};

/**
 * @param {ReplayState} replay
 * @param {(encoding: string) => void} onChoose
 * @returns {HTMLElement | false}
 */
export function encodingChoice({ encoding, hasBadBytes }, onChoose) {
  if (encoding.startsWith("UTF") && !hasBadBytes) return false;
  const options = Object.keys({ ...ENCODINGS, [encoding]: "" }).map((value) =>
    h("option", { value, selected: value === encoding }, ENCODINGS[value] ? `${ENCODINGS[value]} (${value})` : value),
  );
  /** @type {HTMLSelectElement} */
  const select = h("select", { onchange: () => onChoose(select.value) }, options);
  return field(
    "Read as",
    select,
    hasBadBytes ? "Some letters could not be read." : "If names look wrong, try another.",
  );
}
