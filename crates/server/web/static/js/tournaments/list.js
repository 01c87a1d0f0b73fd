// Shows the tournaments: those being played, those to come and those that are over.

import { isStaff } from "../lib/roles.js";
import { get } from "../lib/api.js";
import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { session } from "../lib/session.js";
import { panel } from "../pages/components.js";
import { pagedList } from "../pages/paged-list.js";
import { setTitle } from "../shell/title.js";
import { newTournament } from "./new-tournament.js";
import { tournamentRow } from "./row.js";

/** @import {PageContext} from "../shell/router.js" */

const SECTIONS = [
  { status: "running", title: "Being played", empty: "None is being played." },
  { status: "scheduled", title: "To come", empty: "None is planned." },
  { status: "finished", title: "Finished", empty: "None has finished yet." },
];

/**
 * @param {PageContext} context
 * @returns {void}
 */
export default function showTournaments({ root, signal }) {
  setTitle("Tournaments");
  const mayCreate = isStaff() || session.server.tournaments === "members";
  const sections = SECTIONS.map(({ status, title, empty }) =>
    panel(
      title,
      pagedList({
        read: (page) => get("/tournaments", { query: { ...page, status }, signal }),
        row: tournamentRow,
        rows: h("ul", { class: "home-list" }),
        empty: () => [empty],
      }),
    ),
  );
  const heading = h(
    "div",
    { class: "pages-heading" },
    h("h1", {}, "Tournaments"),
    mayCreate && button("New tournament", newTournament, "primary"),
  );
  const hint = h("p", { class: "muted pages-small" }, "Tournaments here are made by organisers.");
  fill(root, h("div", { class: "stack pages-column" }, heading, sections, !mayCreate && hint));
}
