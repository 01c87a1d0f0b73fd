// Builds the dialog in which a player blocks or reports another.

import { randomKey } from "../../boardhall/http.js";
import { select } from "../home/option-fields.js";
import { call, getPages, post } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { toast } from "../lib/feedback.js";
import { dialog, field, form } from "../lib/forms.js";
import { socket } from "../lib/socket.js";

/** @import {PlayerRef} from "../lib/types.js" */

const MOST_BLOCKS = 200;

/** @returns {Promise<PlayerRef[]>} */
export async function blockedPlayers() {
  return (await getPages("/me/blocks", MOST_BLOCKS)).items;
}

/**
 * @param {PlayerRef[]} people those to choose from, the likeliest first
 * @param {string} [matchId] whose chat is the evidence
 * @returns {Promise<void>}
 */
export async function blockOrReport(people, matchId) {
  const blocked = new Set((await blockedPlayers()).map(({ id }) => id));
  const who = select(people.map(({ id, name }) => [id, name]));
  const name = () => people[who.selectedIndex]?.name;
  let sent = { text: "", key: "" };
  await dialog(people.length > 1 ? "Block or report" : `Block or report ${name()}`, (close) => {
    const toggle = async () => {
      const isBlocked = blocked.has(who.value);
      await call(isBlocked ? "DELETE" : "PUT", `/me/blocks/${who.value}`);
      blocked[isBlocked ? "delete" : "add"](who.value);
      if (matchId) socket.resync(matchId);
      toast(isBlocked ? `You no longer block ${name()}.` : `You have blocked ${name()}.`);
      close();
    };
    /** @param {Record<string, string>} values */
    const report = async ({ text }) => {
      const body = { player: who.value, match_id: matchId, text };
      // If a reply is lost, sending the same again makes no second report.
      if (sent.text !== JSON.stringify(body)) sent = { text: JSON.stringify(body), key: randomKey() };
      await post("/reports", body, { idempotencyKey: sent.key });
      toast("Your report has gone to the organisers.");
      close();
    };
    const blocking = h("div");
    const draw = () => fill(blocking, button(blocked.has(who.value) ? "Unblock" : "Block", toggle));
    who.addEventListener("change", draw);
    draw();
    return [
      people.length > 1 && field("Who", who),
      h("p", {}, "If you block them, you do not see each other's chat, and neither can invite the other."),
      blocking,
      form(
        report,
        field(
          "Or tell the organisers what happened",
          h("textarea", { name: "text", rows: 3, required: true, maxlength: 2000 }),
          matchId && "They also get a copy of the game's chat.",
        ),
        h("button", { class: "button primary pages-fit" }, "Send report"),
      ),
    ];
  });
}
