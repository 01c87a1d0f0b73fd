// Builds the controls that choose a group.

import { getPages } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { isStaff, staffToken } from "../lib/roles.js";
import { session } from "../lib/session.js";

const MOST_GROUPS = 1000;

/** @returns {Promise<string[]>} all of them for an organiser, and their own for a player */
export async function knownGroups() {
  if (!isStaff()) return session.player?.group ? [session.player.group] : [];
  return (await getPages("/admin/groups", MOST_GROUPS, { token: staffToken() })).items.map(({ name }) => name);
}

/**
 * Its choices arrive later. Until then, and if they cannot be read, it has only `chosen`.
 * @param {string | null} [chosen]
 * @returns {HTMLSelectElement}
 */
export function groupSelect(chosen) {
  const element = h(
    "select",
    { name: "group" },
    h("option", { value: "" }, "Everyone"),
    chosen ? h("option", { value: chosen, selected: true }, chosen) : null,
  );
  knownGroups().then(
    (names) =>
      element.append(...names.filter((name) => name !== chosen).map((name) => h("option", { value: name }, name))),
    () => {},
  );
  return element;
}
