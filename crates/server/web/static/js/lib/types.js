// Declares the API's response types. openapi.yaml describes them in full.

/** @typedef {{id: string, name: string}} PlayerRef */
/** @typedef {{rating: number, games: number, wins: number, losses: number, draws: number, provisional: boolean}} Rating */
/** @typedef {PlayerRef & {bot: boolean, ratings: Record<string, Rating>, online?: boolean, has_password?: boolean, muted?: boolean, banned?: boolean}} Player */
/** @typedef {{player: Player, token: string}} Credentials */
/** @typedef {{version: string, registration: string, chat: string, private: boolean, rating_system: string, limits: {away_ms: number, watches_per_socket: number}}} ServerInfo */
/** @typedef {{initial_ms: number, increment_ms: number}} TimeControl */
/** @typedef {TimeControl & {remaining_ms: number[], running: number | null, held_ms: number | null, first_move_in_ms?: number}} Clock */
/** @typedef {{seat: number, move: string, notation: string, captured: string | null}} Move */
/** @typedef {{draw: number[], takeback: number[], rematch: number[]}} Offers */
/** @typedef {{n: number, channel: string, player: PlayerRef, text: string, at: string}} ChatMessage */
/** @typedef {{variant?: string, position?: string, draws?: string, pieces?: Record<string, string>, rows?: number, columns?: number, size?: number, connect?: number, players?: number, lines?: string[], first_seat?: number, promotions?: string[]}} Options */

/**
 * @typedef {object} Seat
 * @property {number} seat
 * @property {string} side
 * @property {(PlayerRef & {bot: boolean, bot_level?: number, rating: number}) | null} player
 * @property {PlayerRef | null} invited
 * @property {boolean} connected
 * @property {boolean} creator
 * @property {boolean} out
 */

/**
 * @typedef {object} Result
 * @property {number | null} winner
 * @property {string} reason
 * @property {string | null} cause
 * @property {number[]} scores
 * @property {number[] | null} rating_changes
 * @property {[number, number][] | null} line
 */

/**
 * @typedef {object} MatchItem
 * @property {string} id
 * @property {string} game
 * @property {Options} options
 * @property {boolean} rated
 * @property {string} visibility
 * @property {string | null} tag
 * @property {boolean} organised
 * @property {boolean} wait_for_players
 * @property {string} status
 * @property {string} created_at
 * @property {string | null} started_at
 * @property {string | null} ended_at
 * @property {Seat[]} seats
 * @property {TimeControl | null} clock
 * @property {Result | null} result
 * @property {{reason: string, seat: number | null} | null} aborted
 */

/**
 * @typedef {object} Play
 * @property {number} seq
 * @property {number} ply
 * @property {number | null} turn
 * @property {string} start_position
 * @property {string} position
 * @property {string[]} legal_moves
 * @property {boolean} in_check
 * @property {Move[]} moves
 * @property {Clock | null} clock
 * @property {Offers} offers
 * @property {string | null} rematch_id
 */

/** @typedef {Omit<MatchItem, "clock"> & Play} Match */

/**
 * @typedef {object} Lobby
 * @property {Page<MatchItem> & {online: string[]}} open
 * @property {MatchItem[]} live
 * @property {{game: string, clock: TimeControl | null, options: Options, rated: boolean, waiting: number}[]} queues
 * @property {{players: PlayerRef[], has_more: boolean}} online
 */

/**
 * @template T
 * @typedef {{items: T[], next_cursor: string | null}} Page
 */

export {};
