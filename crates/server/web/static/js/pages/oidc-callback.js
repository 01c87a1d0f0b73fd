// The page that an OpenID Connect issuer sends the browser back to.

import { button } from "../lib/controls.js";
import { fill, h } from "../lib/dom.js";
import { isTransient } from "../lib/errors.js";
import { messageOf, notice } from "../lib/feedback.js";
import { finishSignIn, leaveForIssuer } from "../shell/oidc.js";
import { navigate } from "../shell/router.js";
import { setTitle } from "../shell/title.js";

/** @import {PageContext} from "../shell/router.js" */

/**
 * @param {PageContext} context
 * @returns {Promise<void>}
 */
export default async function showCallback({ root, query, signal }) {
  setTitle("Signing in");
  try {
    await finishSignIn(query, signal);
    // A new player has drawn the next page already.
    if (!signal.aborted) navigate(location.href, { replace: true });
  } catch (error) {
    const again = button("Try again", isTransient(error) ? () => location.reload() : leaveForIssuer, "primary");
    const home = h("a", { href: "/" }, "Go to the hall");
    fill(root, notice(h("h1", {}, "You are not signed in"), h("p", { role: "alert" }, messageOf(error)), again, home));
  }
}
