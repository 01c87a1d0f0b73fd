// Creates a match from a dialog, and opens it.

import { post } from "../lib/api.js";
import { isRealTime } from "../lib/format.js";
import { session } from "../lib/session.js";
import { navigate } from "./router.js";

/** @import {TimeControl} from "../lib/types.js" */

/**
 * @param {{clock: TimeControl | null} & Record<string, unknown>} settings
 * @param {AbortSignal} cancelled the request cannot be called back, so a match that it makes after this is aborted
 * @returns {Promise<void>}
 */
export async function createMatch(settings, cancelled) {
  const { token } = session;
  const { id } = await post("/matches", { ...settings, wait_for_players: isRealTime(settings.clock) });
  if (cancelled.aborted) await post(`/matches/${id}/abort`, undefined, { token });
  else navigate(`/m/${id}`);
}
