// Sets the tab's title, in which news comes first until it has been seen.

let subject = "";
let news = "";

/**
 * @param {string} [title]
 * @returns {void}
 */
export function setTitle(title = "") {
  subject = title;
  draw();
}

/**
 * @param {string} text
 * @returns {void}
 */
export function setTitleNews(text) {
  news = text;
  draw();
}

/** @returns {void} */
function draw() {
  document.title = [news && `● ${news}`, subject, "Boardhall"].filter(Boolean).join(" · ");
}

for (const type of ["pointerdown", "keydown"]) addEventListener(type, () => setTitleNews(""), { capture: true });
