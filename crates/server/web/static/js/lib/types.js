// Short names for the API's types, which are generated from openapi.yaml.

/** @import {Schemas} from "../../boardhall/types.js" */

/** @typedef {Schemas["PlayerRef"]} PlayerRef */
/** @typedef {Schemas["Rating"]} Rating */
/** @typedef {Schemas["Player"] & Partial<Schemas["PlayerNow"] & Schemas["PrivatePlayer"]>} Player */
/** @typedef {Schemas["Session"]} Credentials */
/** @typedef {Omit<Schemas["ServerInfo"], "limits"> & {limits: Pick<Schemas["ServerLimits"], "away_ms" | "watches_per_socket">}} ServerInfo */
/** @typedef {Pick<Clock, "initial_ms" | "increment_ms">} TimeControl */
/** @typedef {Schemas["Clock"]} Clock */
/** @typedef {Schemas["Move"]} Move */
/** @typedef {Schemas["Offers"]} Offers */
/** @typedef {Schemas["ChatMessage"]} ChatMessage */
/** @typedef {Schemas["Seat"]} Seat */
/** @typedef {Schemas["MatchResult"]} Result */
/** @typedef {Schemas["MatchItem"] & {options: Options}} MatchItem */
/** @typedef {Schemas["Match"] & {options: Options}} Match */
/** @typedef {Schemas["Tournament"] & {options: Options}} Tournament */
/** @typedef {Schemas["Slip"]} Slip */
/** @typedef {Schemas["Report"]} Report */
/** @typedef {Schemas["Standing"]} Standing */
/** @typedef {Schemas["Round"]} Round */
/** @typedef {Schemas["Pairing"]} Pairing */
/** @typedef {Schemas["Outcome"]} Outcome */
/** @typedef {Required<Schemas["Lobby"]>} Lobby */
/** @typedef {Schemas["Analysis"] & {options: Options}} Analysis */
/** @typedef {Schemas["Score"]} Score */
/** @typedef {Score & Schemas["BestLine"]} Evaluation */
/** @typedef {Schemas["Review"]} Review */
/** @typedef {Schemas["ReviewedMove"]} ReviewedMove */
/** @typedef {{variant?: string, position?: string, draws?: string, pieces?: Record<string, string>, rows?: number, columns?: number, size?: number, connect?: number, players?: number, lines?: string[], first_seat?: number, promotions?: string[]}} Options the built-in games' */

/**
 * @template T
 * @typedef {{items: T[], next_cursor: string | null}} Page
 */

export {};
