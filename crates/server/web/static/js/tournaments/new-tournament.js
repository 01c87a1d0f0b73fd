// Builds the dialog that makes a tournament.

import { membersOf } from "../admin/group-tools.js";
import { groupSelect } from "../admin/groups.js";
import { randomKey } from "../../boardhall/http.js";
import { clockFields } from "../home/clock-fields.js";
import { checkField, select } from "../home/option-fields.js";
import { getGames, ruleFields } from "../home/rule-fields.js";
import { isStaff, staffToken } from "../lib/roles.js";
import { post } from "../lib/api.js";
import { fill, h } from "../lib/dom.js";
import { field, formDialog } from "../lib/forms.js";
import { navigate } from "../shell/router.js";
import { requirePlayer } from "../shell/sign-in.js";
import { FORMATS } from "./text.js";

const LENGTHS = {
  swiss: {
    name: "rounds",
    label: "Rounds",
    value: 5,
    max: 30,
    unit: 1,
    hint: "Players meet others on the same score. It needs more players than rounds.",
  },
  round_robin: {
    name: "cycles",
    label: "Times each pair meets",
    value: 1,
    max: 50,
    unit: 1,
    hint: "Everyone plays everyone.",
  },
  knockout: { name: "games", label: "Games a tie", value: 2, max: 20, unit: 1, hint: "Whoever loses a tie is out." },
  arena: {
    name: "duration_ms",
    label: "Minutes",
    value: 30,
    max: 1440,
    unit: 60_000,
    hint: "Players get a new game as soon as they are free, until time is up.",
  },
};
/** @type {[string, string][]} */
export const PACES = [
  ["automatic", "Start by themselves"],
  ["manual", "Wait for me to pair them"],
];

/** @returns {Promise<void>} */
export async function newTournament() {
  if (!isStaff() && !(await requirePlayer())) return;
  const [rules, clock, format] = [
    ruleFields(await getGames(), { hasSide: false }),
    clockFields({ initial_ms: 300_000, increment_ms: 3000 }),
    formatFields(),
  ];
  const venue = Object.assign(
    select([
      ["online", "On this site"],
      ["board", "On real boards; I enter the results"],
    ]),
    { name: "venue" },
  );
  const pace = Object.assign(select(PACES), { name: "pace" });
  const entry = select([
    ["open", "Anyone"],
    ["closed", "Only players whom I enter"],
  ]);
  const [group, entersAll] = [groupSelect(), h("input", { type: "checkbox", checked: true })];
  const entersAllField = checkField("Enter them all now", entersAll);
  const rated = h("input", { name: "rated", type: "checkbox" });
  const [venueField, paceField, online] = [
    field("Played", venue),
    field("Rounds after the first", pace),
    h("div", { class: "stack" }, clock.element, checkField("Rated", rated)),
  ];
  const isOnline = () => format.isArena() || venue.value === "online";
  const draw = () => {
    venueField.hidden = paceField.hidden = format.isArena();
    online.hidden = !isOnline();
    entersAllField.hidden = !group.value;
  };
  format.element.addEventListener("change", draw);
  group.addEventListener("change", draw);
  draw();
  venue.addEventListener("change", () => {
    // A result that was tapped wrongly can then be put right before the next round is paired.
    pace.value = isOnline() ? "automatic" : "manual";
    draw();
  });
  let sent = { text: "", key: "" };

  /** @type {(values: Record<string, string>) => Promise<{id: string}>} */
  const create = async ({ name, starts_at }) => {
    const body = {
      name,
      ...rules.read(),
      ...format.read(),
      ...(isOnline() && { clock: clock.read(), rated: rated.checked }),
      ...(!format.isArena() && { venue: venue.value, pace: pace.value }),
      entry: entry.value,
      group: group.value || null,
      players:
        group.value && entersAll.checked
          ? (await membersOf(group.value)).flatMap(({ id, banned }) => (banned ? [] : [id]))
          : null,
      starts_at: readStart(starts_at),
    };
    // If a reply is lost, sending the same again makes no second tournament.
    if (sent.text !== JSON.stringify(body)) sent = { text: JSON.stringify(body), key: randomKey() };
    return post("/tournaments", body, { token: staffToken(), idempotencyKey: sent.key });
  };
  const more = [field("Who may enter", entry), paceField, startField(), rules.advanced];
  const made = await formDialog(
    "New tournament",
    "Create",
    create,
    nameField(),
    isStaff() && h("div", { class: "stack" }, field("For", group), entersAllField),
    format.element,
    rules.common,
    venueField,
    online,
    h("details", { class: "home-more" }, h("summary", {}, "More options"), h("div", { class: "stack" }, more)),
  );
  if (made) navigate(`/t/${made.id}`);
}

/**
 * @param {string} [value]
 * @returns {HTMLElement}
 */
export function nameField(value) {
  return field("Name", h("input", { name: "name", value, required: true, maxlength: 100, autocomplete: "off" }));
}

/**
 * @param {string} [hint]
 * @returns {HTMLElement}
 */
export function startField(hint = "Leave it empty to start it yourself.") {
  return field("Starts at", h("input", { name: "starts_at", type: "datetime-local" }), hint);
}

/**
 * @param {string | undefined} local the value of `startField`
 * @returns {string | undefined}
 */
export function readStart(local) {
  if (!local) return undefined;
  const time = new Date(local);
  // The server would start it at once, and cancel it for want of players.
  if (time.getTime() < Date.now()) throw new Error("The start is in the past.");
  return time.toISOString();
}

/** @returns {{element: HTMLElement, isArena: () => boolean, read: () => object}} */
function formatFields() {
  const picker = select(Object.entries(FORMATS));
  const [row, hint] = [h("div", { class: "field-row" }), h("small", { class: "muted" })];
  const chosen = () => LENGTHS[/** @type {keyof LENGTHS} */ (picker.value)];
  const [input, holder] = [h("input", { type: "number", min: 1, required: true }), h("div")];
  const draw = () => {
    const { name, label, value, max } = chosen();
    fill(holder, field(label, Object.assign(input, { name, value, max })));
    hint.textContent = chosen().hint;
  };
  picker.addEventListener("change", draw);
  fill(row, field("Format", picker), holder);
  draw();
  return {
    element: h("div", { class: "field" }, row, hint),
    isArena: () => picker.value === "arena",
    read: () => ({ format: picker.value, [chosen().name]: input.valueAsNumber * chosen().unit }),
  };
}
