// Gets the attention of a player who may be looking elsewhere: by sound, the tab's title and a notification.

import { button } from "../lib/controls.js";
import { toast } from "../lib/feedback.js";
import { withPrefix } from "../lib/paths.js";
import { sound } from "../lib/sounds.js";
import { isShowing, navigate } from "./router.js";
import { setTitleNews } from "./title.js";

/** Browsers offer notifications only over HTTPS, and not on every phone. */
const canNotify = () => "Notification" in window;

/**
 * @param {string} text
 * @param {string} matchId
 * @returns {void}
 */
export function callPlayer(text, matchId) {
  sound("start");
  setTitleNews(text, matchId);
  if (document.hasFocus() || !canNotify() || Notification.permission !== "granted") return;
  try {
    // The tag makes one notification of those from several tabs.
    const notification = new Notification(text, { tag: matchId, icon: withPrefix("/assets/icon.svg") });
    notification.onclick = () => {
      window.focus();
      notification.close();
      if (!isShowing(matchId)) navigate(`/m/${matchId}`);
    };
  } catch {
    // Android allows them only from a service worker.
  }
}

/** @returns {HTMLElement | false} nothing once the browser has been told either way */
export function notifyButton() {
  if (!canNotify() || Notification.permission !== "default") return false;
  const ask = async () => {
    const isAllowed = (await Notification.requestPermission()) === "granted";
    element.hidden = true;
    if (isAllowed) toast("You will be told when a game starts.");
  };
  const element = button("Notify me when it starts", ask, "small");
  return element;
}
