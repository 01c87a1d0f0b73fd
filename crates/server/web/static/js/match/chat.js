// Shows a match's chat. The server chooses which channels the viewer writes to and reads.

import { isOver } from "../lib/matches.js";
import { h } from "../lib/dom.js";
import { form } from "../lib/forms.js";
import { hasCode } from "../lib/errors.js";
import { refreshServer, session } from "../lib/session.js";
import { socket } from "../lib/socket.js";
import { getStored, setStored } from "../lib/storage.js";
import { requirePlayer } from "../shell/sign-in.js";
import { button, toggle } from "../lib/controls.js";
import { unreadButton } from "./unread.js";

/** @import {ChatMessage} from "../lib/types.js" */
/** @import {MatchState} from "./state.js" */

const MAX_LINES = 300;
const MAX_TEXT_LENGTH = 500;
const NEAR_END_PX = 40;

/**
 * @param {MatchState} state
 * @param {ChatMessage[]} history
 * @returns {{element: HTMLElement, unread: HTMLElement}} the second counts new messages, for a place near the board
 */
export function createChat(state, history) {
  const title = h("h2");
  const log = h("div", { class: "match-log", role: "log", "aria-label": "Messages", tabindex: 0 });
  const [typing, phrases] = [composer(state.match.id), phraseComposer(state.match.id)];
  const entry = session.player ? h("div", {}, typing, phrases) : button("Sign in to chat", requirePlayer, "small");
  const audience = h("small", { class: "muted" });
  const mutedNote = h("p", { class: "match-muted muted" }, "Chat is muted.");
  let isMuted = getStored("chat-muted") !== null;
  const mute = toggle("Mute", isMuted, (isOn) => {
    isMuted = isOn;
    setStored("chat-muted", isOn ? "yes" : null);
    draw();
    scrollToEnd();
  });
  const element = h(
    "section",
    { class: "match-chat card", "aria-label": "Chat" },
    h("header", {}, title, mute),
    log,
    mutedNote,
    audience,
    entry,
  );

  /** @returns {void} */
  function draw() {
    const mode = session.server.chat;
    element.hidden = mode === "off" || (mode === "players" && state.seat === null);
    [typing.hidden, phrases.hidden] = [mode === "phrases", mode !== "phrases"];
    title.textContent = state.seat === null ? "Spectators’ chat" : "Chat";
    const isWaiting = state.match.status === "waiting";
    const hasListener =
      !isWaiting || (state.seat !== null && state.match.seats.filter(({ player }) => player).length > 1);
    audience.textContent = hasListener ? audienceText(state) : "Chat opens once two players have sat down.";
    log.hidden = audience.hidden = isMuted;
    entry.hidden = isMuted || !hasListener;
    mutedNote.hidden = !isMuted;
  }

  /** @returns {void} */
  function scrollToEnd() {
    requestAnimationFrame(() => (log.scrollTop = log.scrollHeight));
  }

  /**
   * @param {ChatMessage} message
   * @returns {HTMLElement}
   */
  function line({ channel, n, player, text }) {
    state.authors.set(player.id, player);
    const isFromSpectator = channel === "spectators" && state.seat !== null;
    const name = h("bdi", { class: player.id === session.player?.id ? "match-own" : null }, player.name);
    return h(
      "p",
      { "data-key": `${channel} ${n}` },
      h("b", {}, name),
      " ",
      isFromSpectator && h("span", { class: "badge" }, "spectator"),
      " ",
      h("bdi", {}, text),
    );
  }

  /**
   * Existing lines stay in place so that a screen reader does not read them again.
   * @param {ChatMessage[]} messages
   * @returns {void}
   */
  function replace(messages) {
    const lines = messages.map(line);
    for (const shown of [...log.children]) if (!lines.some((each) => each.isEqualNode(shown))) shown.remove();
    for (const [index, each] of lines.entries()) {
      const shown = log.children[index] ?? null;
      if (!each.isEqualNode(shown)) log.insertBefore(each, shown);
    }
    while (log.childElementCount > lines.length) log.lastElementChild?.remove();
    scrollToEnd();
  }

  state.onChange((_, frame) => {
    if (frame?.type === "chat") {
      if (log.scrollHeight - log.scrollTop - log.clientHeight < NEAR_END_PX) scrollToEnd();
      log.append(line(/** @type {typeof frame & ChatMessage} */ (frame)));
      if (log.childElementCount > MAX_LINES) log.firstElementChild?.remove();
    }
    if (frame?.type === "chat_removed")
      log.querySelector(`[data-key="${CSS.escape(`${frame.channel} ${frame.n}`)}"]`)?.remove();
    if (frame?.type === "snapshot") replace(frame.chat);
    draw();
  });
  session.addEventListener("update", draw, { signal: state.signal });
  replace(history);
  draw();
  return { element, unread: unreadButton(state, log) };
}

/**
 * @param {MatchState} state
 * @returns {string} who will read what the viewer writes
 */
function audienceText({ match, seat }) {
  if (seat !== null)
    return `Only ${match.seats.length > 2 ? "the players see" : "your opponent sees"} what you write. Spectators do not.`;
  return isOver(match)
    ? "The players can read this chat, but cannot answer in it."
    : "The players see this chat only after the game.";
}

/**
 * @param {string} matchId
 * @returns {HTMLElement}
 */
function composer(matchId) {
  const input = h("input", {
    name: "text",
    "aria-label": "Message",
    placeholder: "Say something",
    maxlength: MAX_TEXT_LENGTH,
    autocomplete: "off",
    enterkeyhint: "send",
  });
  return form(
    async ({ text = "" }) => {
      if (!text.trim()) return;
      await say(matchId, text);
      // Text typed while sending belongs to the next message.
      if (input.value.startsWith(text)) input.value = input.value.slice(text.length);
    },
    h("div", { class: "match-composer" }, input, h("button", { class: "button" }, "Send")),
  );
}

/**
 * @param {string} matchId
 * @returns {HTMLElement}
 */
function phraseComposer(matchId) {
  const choice = h(
    "select",
    { "aria-label": "Phrase" },
    session.server.phrases.map((phrase) => h("option", {}, phrase)),
  );
  return form(
    () => say(matchId, choice.value),
    h("div", { class: "match-composer" }, choice, h("button", { class: "button" }, "Send")),
  );
}

/**
 * @param {string} matchId
 * @param {string} text
 * @returns {Promise<void>}
 */
async function say(matchId, text) {
  await socket.request({ type: "chat", match_id: matchId, text }).catch((error) => {
    // An admin may have changed what can be said.
    if (hasCode(error, "forbidden")) refreshServer();
    throw error;
  });
}
