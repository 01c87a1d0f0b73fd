// Signs in through the server's OpenID Connect issuer: off to it, and back again.

import { get, post } from "../lib/api.js";
import { SITE, pagePath } from "../lib/paths.js";
import { session } from "../lib/session.js";
import { getStored, setStored } from "../lib/storage.js";

export const CALLBACK = "/oidc/callback";

/** @returns {Promise<void>} */
export async function leaveForIssuer() {
  const { url, state, code_verifier } = await get("/sessions/oidc", { token: null });
  const here = pagePath() + location.search;
  const returnTo = [CALLBACK, "/account"].includes(pagePath()) ? "/" : here;
  setStored("oidc", JSON.stringify({ state, code_verifier, returnTo }), "sessionStorage");
  location.assign(url);
}

/**
 * @param {URLSearchParams} query what the issuer sent back
 * @param {AbortSignal} signal
 * @returns {Promise<void>}
 */
export async function finishSignIn(query, signal) {
  const { state, code_verifier, returnTo } = JSON.parse(getStored("oidc", "sessionStorage") ?? "{}");
  // Otherwise a link could sign someone in to a stranger's account.
  if (!state || query.get("state") !== state) throw new Error("This sign-in did not start in this tab.");
  const code = query.get("code");
  if (!code)
    throw new Error(
      query.get("error") === "access_denied" ? "The sign-in was cancelled." : "The sign-in service turned it down.",
    );
  // With the key, a reload gets the session although the code works only once.
  const credentials = await post(
    "/sessions",
    { code, code_verifier },
    { token: null, idempotencyKey: code_verifier, signal },
  );
  setStored("oidc", null, "sessionStorage");
  history.replaceState(null, "", SITE + returnTo);
  session.signIn(credentials);
}
