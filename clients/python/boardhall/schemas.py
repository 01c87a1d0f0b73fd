"""The types of the API, generated from openapi.yaml. Do not edit."""

from __future__ import annotations

from typing import Any, Literal, TypeAlias, TypedDict

from typing_extensions import NotRequired

AbortReason: TypeAlias = Literal["player", "declined", "no_first_move", "expired", "admin"]


class Aborted(TypedDict):
    reason: AbortReason
    seat: int | None


class AccountChange(TypedDict):
    name: NotRequired[str | None]
    password: NotRequired[str | None]
    current_password: NotRequired[str | None]


class AdminClaim(TypedDict):
    code: str
    name: str
    password: str
    existing: NotRequired[bool | None]


class AuthFrame(TypedDict):
    token: str


class Authorization(TypedDict):
    url: str
    state: str
    code_verifier: str


class BestLine(TypedDict):
    best: str | None
    line: list[str]
    line_notation: list[str]


Board: TypeAlias = list[list[str | None]]


Cause: TypeAlias = Literal[
    "joined",
    "resigned",
    "aborted",
    "timeout",
    "abandoned",
    "offer",
    "draw",
    "takeback",
    "rematch",
    "claim",
    "forfeit",
    "left",
    "started",
    "voided",
]


Channel: TypeAlias = Literal["players", "spectators"]


ChatMode: TypeAlias = Literal["all", "players", "off", "phrases"]


ClaimKind: TypeAlias = Literal["win", "draw"]


class Clock(TypedDict):
    initial_ms: int
    increment_ms: int
    remaining_ms: NotRequired[list[int]]
    running: NotRequired[int | None]
    held_ms: NotRequired[int | None]
    first_move_in_ms: NotRequired[int]


class ClockSettings(TypedDict):
    initial_ms: int
    increment_ms: NotRequired[int | None]


DeliveryStatus: TypeAlias = Literal["pending", "delivered", "failed"]


class Enrolment(TypedDict):
    name: NotRequired[str | None]
    password: NotRequired[str | None]
    bot: NotRequired[bool | None]


EntryMode: TypeAlias = Literal["open", "closed"]


ErrorCode: TypeAlias = Literal[
    "invalid_request",
    "unauthorized",
    "forbidden",
    "not_found",
    "method_not_allowed",
    "name_taken",
    "match_full",
    "not_in_progress",
    "not_your_turn",
    "stale_move",
    "not_allowed",
    "too_large",
    "illegal_move",
    "invalid_options",
    "key_reused",
    "in_progress",
    "gone",
    "rate_limited",
    "unavailable",
]


class Evaluation(TypedDict):
    win_percent: float
    exact: bool
    centipawns: int | None
    win_in: int | None
    best: str | None
    line: list[str]
    line_notation: list[str]
    engine: str


class EventPlayer(TypedDict):
    id: str
    name: str
    bot: bool
    external_id: str | None


EventType: TypeAlias = Literal[
    "match.started",
    "match.ended",
    "match.voided",
    "player.created",
    "player.deleted",
    "tournament.started",
    "tournament.round_started",
    "tournament.finished",
    "report.created",
]


class ExternalSession(TypedDict):
    external_id: str
    name: NotRequired[str | None]
    expires_in_ms: NotRequired[int | None]


class GameOption(TypedDict):
    type: str
    description: str
    minimum: NotRequired[int]
    maximum: NotRequired[int]
    values: NotRequired[list[str]]


class Group(TypedDict):
    name: str
    players: int


class Health(TypedDict):
    status: str


class Joining(TypedDict):
    seat: NotRequired[int | None]


Judgement: TypeAlias = Literal["inaccuracy", "mistake", "blunder"]


class LeanPosition(TypedDict):
    position: NotRequired[str]
    legal_moves: NotRequired[list[str]]
    in_check: NotRequired[bool]


class MatchFrame(TypedDict):
    match_id: str


class Move(TypedDict):
    seat: int
    move: str
    notation: str
    captured: str | None


MoveList: TypeAlias = list[str]


MoveText: TypeAlias = str


class NewBye(TypedDict):
    points: float


class NewMessage(TypedDict):
    text: str


class NewMove(TypedDict):
    move: MoveText
    ply: NotRequired[int | None]


class NewRating(TypedDict):
    rating: int


class NewReport(TypedDict):
    player: str
    match_id: NotRequired[str | None]
    text: str


class NewTicket(TypedDict):
    game: str
    options: NotRequired[dict[str, Any] | None]
    clock: NotRequired[ClockSettings | None]
    rated: NotRequired[bool | None]


class NewWebhook(TypedDict):
    url: str
    types: NotRequired[list[EventType] | None]


OfferKind: TypeAlias = Literal["draw", "takeback", "rematch"]


class Offers(TypedDict):
    draw: list[int]
    takeback: list[int]
    rematch: list[int]


Outcome: TypeAlias = Literal["1-0", "0-1", "1/2", "+-", "-+", "--"]


Pace: TypeAlias = Literal["automatic", "manual"]


class PageGroup(TypedDict):
    items: list[Group]
    next_cursor: str | None


class PageString(TypedDict):
    items: list[str]
    next_cursor: str | None


class PasswordReset(TypedDict):
    player: NotRequired[str | None]
    group: NotRequired[str | None]


class PlayerRef(TypedDict):
    id: str
    name: str


class Position(TypedDict):
    position: str
    turn: int | None
    legal_moves: list[str]
    in_check: bool


class Problem(TypedDict):
    type: str
    title: str
    status: int
    code: ErrorCode
    detail: str


ProgramFault: TypeAlias = Literal["crashed", "timed_out", "illegal_move"]


class Question(TypedDict):
    options: NotRequired[dict[str, Any] | None]
    moves: NotRequired[MoveList | None]


class Queue(TypedDict):
    game: str
    options: dict[str, Any]
    clock: Clock | None
    rated: bool
    waiting: int


class RankedPlayer(TypedDict):
    id: str
    name: str
    bot: bool


class Rating(TypedDict):
    rating: int
    games: int
    wins: int
    losses: int
    draws: int
    provisional: bool


class RatingSpan(TypedDict):
    start: int
    lowest: int
    highest: int


class ReadGame(TypedDict):
    tags: dict[str, str]
    options: dict[str, Any]
    moves: list[Move]
    position: str


Reason: TypeAlias = Literal[
    "line",
    "board_full",
    "checkmate",
    "stalemate",
    "insufficient_material",
    "repetition",
    "move_rule",
    "variant_end",
    "resignation",
    "agreement",
    "timeout",
    "abandoned",
    "forfeit",
]


Registration: TypeAlias = Literal["open", "code", "closed"]


ReportStatus: TypeAlias = Literal["open", "closed"]


RequestId: TypeAlias = float | str


class RequestedBye(TypedDict):
    round: int
    points: float


class Resignation(TypedDict):
    cause: NotRequired[ProgramFault | None]


ResultCause: TypeAlias = Literal["no_first_move", "banned", "deleted", "crashed", "timed_out", "illegal_move"]


ReviewStatus: TypeAlias = Literal["queued", "running", "done", "failed"]


class ReviewedMove(TypedDict):
    win_percent: float
    exact: bool
    centipawns: int | None
    win_in: int | None
    best: str | None
    line: list[str]
    line_notation: list[str]
    judgement: Judgement | None


Revocation: TypeAlias = Literal[
    "signed_out",
    "revoked",
    "displaced",
    "password_changed",
    "password_reset",
    "banned",
    "deleted",
    "expired",
]


Role: TypeAlias = Literal["player", "organiser", "admin"]


class RoundResult(TypedDict):
    points: float | None
    played: bool
    opponent: int | None
    seat: int | None


class SayFrame(TypedDict):
    match_id: str
    text: str


class Score(TypedDict):
    win_percent: float
    exact: bool
    centipawns: int | None
    win_in: int | None


class SeatedPlayer(TypedDict):
    id: str
    name: str
    bot: bool
    bot_level: NotRequired[int]
    rating: int


class ServerChatRemoved(TypedDict):
    match_id: str
    channel: Channel
    n: int
    type: Literal["chat_removed"]


class ServerError(TypedDict):
    id: RequestId | None
    code: ErrorCode
    detail: str
    type: Literal["error"]


class ServerInvited(TypedDict):
    match_id: str
    type: Literal["invited"]


class ServerLimits(TypedDict):
    body_bytes: int
    pgn_bytes: int
    frame_bytes: int
    metadata_bytes: int
    name_chars: int
    password_min_chars: int
    password_chars: int
    chat_chars: int
    chat_messages_per_channel: int
    moves_per_match: int
    tickets_per_player: int
    tokens_per_player: int
    watches_per_socket: int
    connections: int
    read_timeout_ms: int
    away_ms: int
    rate_limits: bool
    matches_per_player: int
    sockets_per_player: int
    rooms: int
    bot_games: int
    connections_per_address: int
    sockets_and_polls_per_address: int
    requests_per_second: int
    commands_per_second: int
    reads_per_second: int
    chat_messages_per_10_seconds: int
    invitations_per_minute: int
    failed_sign_ins_per_minute: int
    new_players_at_once: int
    bot_games_per_player: int
    bot_games_per_address: int
    address_requests_per_second: int


class ServerMatchStarted(TypedDict):
    match_id: str
    type: Literal["match_started"]


class ServerOk(TypedDict):
    id: RequestId
    type: Literal["ok"]


class ServerPresence(TypedDict):
    match_id: str
    connected: list[bool]
    spectators: int
    away_in_ms: NotRequired[list[int | None]]
    type: Literal["presence"]


class SignIn(TypedDict):
    name: NotRequired[str | None]
    password: NotRequired[str | None]
    id_token: NotRequired[str | None]
    nonce: NotRequired[str | None]
    code: NotRequired[str | None]
    code_verifier: NotRequired[str | None]


class SignOutReason(TypedDict):
    reason: Revocation | None


class SignUp(TypedDict):
    name: NotRequired[str | None]
    password: NotRequired[str | None]
    bot: NotRequired[bool | None]
    code: NotRequired[str | None]


Status: TypeAlias = Literal["waiting", "in_progress", "completed", "aborted"]


TicketStatus: TypeAlias = Literal["waiting", "matched", "cancelled"]


class Tiebreaks(TypedDict):
    buchholz_cut1: NotRequired[float]
    buchholz: NotRequired[float]
    sonneborn_berger: NotRequired[float]
    wins: NotRequired[int]
    performance: NotRequired[int]
    round_reached: NotRequired[int]


Time: TypeAlias = str


class Token(TypedDict):
    id: str
    created_at: Time
    expires_at: Time | None
    label: str | None
    current: bool


class TokenRequest(TypedDict):
    label: NotRequired[str | None]


class TournamentChange(TypedDict):
    name: NotRequired[str | None]
    rounds: NotRequired[int | None]
    starts_at: NotRequired[Time | None]
    pace: NotRequired[Pace | None]
    round_gap_ms: NotRequired[int | None]


TournamentFormat: TypeAlias = Literal["swiss", "round_robin", "knockout", "arena"]


class TournamentFrame(TypedDict):
    tournament_id: str


TournamentMakers: TypeAlias = Literal["organisers", "members"]


TournamentStatus: TypeAlias = Literal["scheduled", "running", "finished", "cancelled"]


class UnreadableGame(TypedDict):
    tags: dict[str, str]
    error: str
    line: int
    moves: list[Move]
    options: dict[str, Any] | None


Venue: TypeAlias = Literal["online", "board"]


Visibility: TypeAlias = Literal["public", "unlisted"]


class WatchFrame(TypedDict):
    match_id: str
    passive: NotRequired[bool | None]


class Webhook(TypedDict):
    id: str
    url: str
    types: list[EventType] | None
    disabled: bool


class WhichPlayer(TypedDict):
    player: NotRequired[str | None]


Withdrawal: TypeAlias = Literal["player", "organiser", "no_show", "removed"]


class AuditItem(TypedDict):
    id: str
    at: Time
    actor: PlayerRef | None
    action: str
    player: PlayerRef | None
    subject_id: str | None
    detail: str | None


class Bye(TypedDict):
    player: PlayerRef
    points: float


class ChatFrame(TypedDict):
    n: int
    channel: Channel
    player: PlayerRef
    text: str
    at: Time
    match_id: str


class ChatMessage(TypedDict):
    n: int
    channel: Channel
    player: PlayerRef
    text: str
    at: Time


class ClaimFrame(TypedDict):
    match_id: str
    kind: ClaimKind


class ClientAbort(TypedDict):
    match_id: str
    type: Literal["abort"]
    id: NotRequired[RequestId | None]


class ClientAuth(TypedDict):
    token: str
    type: Literal["auth"]
    id: NotRequired[RequestId | None]


class ClientChat(TypedDict):
    match_id: str
    text: str
    type: Literal["chat"]
    id: NotRequired[RequestId | None]


class ClientClaim(TypedDict):
    match_id: str
    kind: ClaimKind
    type: Literal["claim"]
    id: NotRequired[RequestId | None]


class ClientDecline(TypedDict):
    match_id: str
    kind: OfferKind
    type: Literal["decline"]
    id: NotRequired[RequestId | None]


class ClientMove(TypedDict):
    match_id: str
    move: MoveText
    ply: NotRequired[int | None]
    type: Literal["move"]
    id: NotRequired[RequestId | None]


class ClientOffer(TypedDict):
    match_id: str
    kind: OfferKind
    type: Literal["offer"]
    id: NotRequired[RequestId | None]


class ClientPing(TypedDict):
    type: Literal["ping"]
    id: NotRequired[RequestId | None]


class ClientResign(TypedDict):
    match_id: str
    type: Literal["resign"]
    id: NotRequired[RequestId | None]


class ClientUnwatch(TypedDict):
    match_id: str
    type: Literal["unwatch"]
    id: NotRequired[RequestId | None]


class ClientUnwatchLobby(TypedDict):
    type: Literal["unwatch_lobby"]
    id: NotRequired[RequestId | None]


class ClientUnwatchTournament(TypedDict):
    tournament_id: str
    type: Literal["unwatch_tournament"]
    id: NotRequired[RequestId | None]


class ClientWatch(TypedDict):
    match_id: str
    passive: NotRequired[bool | None]
    type: Literal["watch"]
    id: NotRequired[RequestId | None]


class ClientWatchLobby(TypedDict):
    type: Literal["watch_lobby"]
    id: NotRequired[RequestId | None]


class ClientWatchTournament(TypedDict):
    tournament_id: str
    type: Literal["watch_tournament"]
    id: NotRequired[RequestId | None]


class ClubChange(TypedDict):
    name: NotRequired[str | None]
    registration: NotRequired[Registration | None]
    registration_code: NotRequired[str | None]
    private: NotRequired[bool | None]
    chat: NotRequired[ChatMode | None]
    tournaments: NotRequired[TournamentMakers | None]


class ClubSettings(TypedDict):
    name: str
    registration: Registration
    registration_code: str
    private: bool
    chat: ChatMode
    tournaments: TournamentMakers


class CreatedWebhook(TypedDict):
    id: str
    url: str
    types: list[EventType] | None
    disabled: bool
    secret: str


class Delivery(TypedDict):
    id: str
    type: EventType
    at: Time
    status: DeliveryStatus
    attempts: int
    last_attempt_at: Time | None
    last_status: int | None
    last_error: str | None
    next_attempt_at: Time | None


class Game(TypedDict):
    game: str
    sides: list[str]
    options: dict[str, GameOption]
    defaults: dict[str, Any]


class IssuedToken(TypedDict):
    id: str
    created_at: Time
    expires_at: Time | None
    label: str | None
    current: bool
    token: str


class LadderItem(TypedDict):
    rank: int
    player: PlayerRef
    points: float
    games: int
    wins: int
    draws: int
    losses: int


class LeaderboardItem(TypedDict):
    rank: int
    player: RankedPlayer
    rating: int
    games: int
    provisional: bool


class MatchResult(TypedDict):
    winner: int | None
    reason: Reason
    cause: ResultCause | None
    scores: list[int]
    rating_changes: list[int] | None
    line: list[list[int]] | None


class MoveFrame(TypedDict):
    match_id: str
    move: MoveText
    ply: NotRequired[int | None]


class Moved(TypedDict):
    seat: int
    move: str
    notation: str
    captured: str | None
    position: str
    turn: int | None
    legal_moves: list[str]
    in_check: bool
    match_id: str
    seq: int
    ply: int
    clock: Clock | None
    offers: Offers
    result: MatchResult | None


class NewMatch(TypedDict):
    game: str
    options: NotRequired[dict[str, Any] | None]
    moves: NotRequired[MoveList | None]
    clock: NotRequired[ClockSettings | None]
    rated: NotRequired[bool | None]
    visibility: NotRequired[Visibility | None]
    seat: NotRequired[Any]
    invite: NotRequired[str | None]
    bot_level: NotRequired[int | None]
    wait_for_players: NotRequired[bool | None]
    metadata: NotRequired[dict[str, Any] | None]


class NewOutcome(TypedDict):
    outcome: Outcome


class NewTournament(TypedDict):
    name: str
    game: str
    options: NotRequired[dict[str, Any] | None]
    clock: NotRequired[ClockSettings | None]
    rated: NotRequired[bool | None]
    format: TournamentFormat
    rounds: NotRequired[int | None]
    cycles: NotRequired[int | None]
    games: NotRequired[int | None]
    duration_ms: NotRequired[int | None]
    players: NotRequired[list[str] | None]
    entry: NotRequired[EntryMode | None]
    group: NotRequired[str | None]
    starts_at: NotRequired[Time | None]
    pace: NotRequired[Pace | None]
    round_gap_ms: NotRequired[int | None]
    venue: NotRequired[Venue | None]


class OfferFrame(TypedDict):
    match_id: str
    kind: OfferKind


class OnlinePlayers(TypedDict):
    players: list[PlayerRef]
    has_more: bool


class OrganisedMatch(TypedDict):
    players: list[str]
    tag: NotRequired[str | None]
    game: str
    options: NotRequired[dict[str, Any] | None]
    moves: NotRequired[MoveList | None]
    clock: NotRequired[ClockSettings | None]
    rated: NotRequired[bool | None]
    visibility: NotRequired[Visibility | None]
    wait_for_players: NotRequired[bool | None]
    metadata: NotRequired[dict[str, Any] | None]


class PageAuditItem(TypedDict):
    items: list[AuditItem]
    next_cursor: str | None


class PageChatFrame(TypedDict):
    items: list[ChatFrame]
    next_cursor: str | None


class PageChatMessage(TypedDict):
    items: list[ChatMessage]
    next_cursor: str | None


class PageDelivery(TypedDict):
    items: list[Delivery]
    next_cursor: str | None


class PageGame(TypedDict):
    items: list[Game]
    next_cursor: str | None


class PageLadderItem(TypedDict):
    items: list[LadderItem]
    next_cursor: str | None


class PageLeaderboardItem(TypedDict):
    items: list[LeaderboardItem]
    next_cursor: str | None


class PagePlayerRef(TypedDict):
    items: list[PlayerRef]
    next_cursor: str | None


class PageToken(TypedDict):
    items: list[Token]
    next_cursor: str | None


class PageWebhook(TypedDict):
    items: list[Webhook]
    next_cursor: str | None


class Pairing(TypedDict):
    board: int
    players: list[PlayerRef]
    match_ids: list[str]
    outcome: Outcome | None
    score: list[float]


PgnGame: TypeAlias = ReadGame | UnreadableGame


class Played(TypedDict):
    position: NotRequired[str]
    legal_moves: NotRequired[list[str]]
    in_check: NotRequired[bool]
    match_id: str
    seq: int
    ply: int
    seat: int
    move: str
    turn: int | None
    notation: NotRequired[str]
    captured: NotRequired[str]
    clock: NotRequired[Clock]
    offers: NotRequired[Offers]
    result: NotRequired[MatchResult]


class Player(TypedDict):
    id: str
    name: str
    bot: bool
    role: Role
    ratings: dict[str, Rating]


class PlayerChange(TypedDict):
    banned: NotRequired[bool | None]
    muted: NotRequired[bool | None]
    name: NotRequired[str | None]
    password: NotRequired[str | None]
    role: NotRequired[Role | None]
    managed: NotRequired[bool | None]
    group: NotRequired[str | None]
    real_name: NotRequired[str | None]


class PlayerNow(TypedDict):
    id: str
    name: str
    bot: bool
    role: Role
    ratings: dict[str, Rating]
    online: bool


class PrivatePlayer(TypedDict):
    id: str
    name: str
    bot: bool
    role: Role
    ratings: dict[str, Rating]
    has_password: bool
    muted: bool
    banned: bool
    managed: bool
    external: bool
    external_id: NotRequired[str]
    group: str | None
    real_name: NotRequired[str]


class RatingHistoryItem(TypedDict):
    match_id: str
    rating: int
    at: Time
    unlisted: NotRequired[bool]


class Report(TypedDict):
    id: str
    status: ReportStatus
    player_id: str
    reporter_id: str
    match_id: str | None
    created_at: Time
    closed_at: Time | None
    player: PlayerRef
    reporter: PlayerRef
    text: str
    chat: list[ChatMessage]


class ReportChange(TypedDict):
    status: ReportStatus


class ReportItem(TypedDict):
    id: str
    status: ReportStatus
    player_id: str
    reporter_id: str
    match_id: str | None
    created_at: Time
    closed_at: Time | None


class Review(TypedDict):
    status: ReviewStatus
    engine: str | None
    accuracy: list[float] | None
    start: Score | None
    moves: list[ReviewedMove]


class Round(TypedDict):
    round: int
    boards: list[Pairing]
    byes: list[Bye]
    bracket: list[PlayerRef | None]


class Seat(TypedDict):
    seat: int
    side: str
    player: SeatedPlayer | None
    invited: PlayerRef | None
    connected: bool
    creator: bool
    out: bool


class ServerChat(TypedDict):
    n: int
    channel: Channel
    player: PlayerRef
    text: str
    at: Time
    match_id: str
    type: Literal["chat"]


class ServerInfo(TypedDict):
    version: str
    name: str
    registration: Registration
    chat: ChatMode
    phrases: list[str]
    private: bool
    rating_system: str
    tournaments: TournamentMakers
    oidc_name: str | None
    limits: ServerLimits


class ServerMoved(TypedDict):
    seat: int
    move: str
    notation: str
    captured: str | None
    position: str
    turn: int | None
    legal_moves: list[str]
    in_check: bool
    match_id: str
    seq: int
    ply: int
    clock: Clock | None
    offers: Offers
    result: MatchResult | None
    type: Literal["moved"]


class Session(TypedDict):
    player: PrivatePlayer
    token: str
    expires_at: Time | None


class Settings(TypedDict):
    name: str
    registration: Registration
    registration_code: str
    private: bool
    chat: ChatMode
    tournaments: TournamentMakers
    fixed: list[str]
    has_backup: bool


class Slip(TypedDict):
    player: PrivatePlayer
    password: str | None
    rating: int | None


class Slips(TypedDict):
    players: list[Slip]
    ignored_columns: list[str]


class Standing(TypedDict):
    rank: int
    player: PlayerRef
    seed: int
    rating: int
    points: float
    tiebreaks: Tiebreaks
    games: int
    withdrawn: Withdrawal | None
    match_id: str | None
    results: list[RoundResult]
    streak: bool
    byes: list[RequestedBye]


class Ticket(TypedDict):
    id: str
    status: TicketStatus
    match_id: str | None


class Tournament(TypedDict):
    id: str
    name: str
    game: str
    options: dict[str, Any]
    clock: Clock | None
    rated: bool
    format: TournamentFormat
    rounds: int | None
    cycles: int | None
    games: int | None
    duration_ms: int | None
    entry: EntryMode
    group: str | None
    starts_at: Time | None
    pace: Pace
    round_gap_ms: int
    venue: Venue
    owner: PlayerRef | None
    status: TournamentStatus
    round: int
    entrants: int
    seq: int
    winner: PlayerRef | None
    note: str | None
    next_in_ms: int | None
    top_matches: list[str]
    created_at: Time
    started_at: Time | None
    ended_at: Time | None


class Analysis(TypedDict):
    position: str
    turn: int | None
    legal_moves: list[str]
    in_check: bool
    options: dict[str, Any]
    start_position: str
    ply: int
    board: Board
    moves: list[Move]
    result: MatchResult | None


class Changed(TypedDict):
    position: NotRequired[str]
    legal_moves: NotRequired[list[str]]
    in_check: NotRequired[bool]
    match_id: str
    seq: int
    cause: Cause
    ply: int
    status: Status
    turn: int | None
    offers: Offers
    clock: NotRequired[Clock]
    rematch_id: NotRequired[str]
    seats: NotRequired[list[Seat]]
    started_at: NotRequired[Time]
    ended_at: NotRequired[Time]
    result: NotRequired[MatchResult]
    aborted: NotRequired[Aborted]
    void: NotRequired[bool]


ClientFrame: TypeAlias = (
    ClientAuth
    | ClientWatch
    | ClientUnwatch
    | ClientMove
    | ClientChat
    | ClientResign
    | ClientAbort
    | ClientOffer
    | ClientDecline
    | ClientClaim
    | ClientWatchLobby
    | ClientUnwatchLobby
    | ClientWatchTournament
    | ClientUnwatchTournament
    | ClientPing
)


class LeanChanged(TypedDict):
    position: NotRequired[str]
    legal_moves: NotRequired[list[str]]
    in_check: NotRequired[bool]
    match_id: str
    seq: int
    cause: Cause
    ply: int
    status: Status
    turn: int | None
    offers: Offers
    clock: NotRequired[Clock]
    rematch_id: NotRequired[str]
    seats: NotRequired[list[Seat]]
    started_at: NotRequired[Time]
    ended_at: NotRequired[Time]
    result: NotRequired[MatchResult]
    aborted: NotRequired[Aborted]
    void: NotRequired[bool]
    type: Literal["changed"]


class LeanPlayed(TypedDict):
    position: NotRequired[str]
    legal_moves: NotRequired[list[str]]
    in_check: NotRequired[bool]
    match_id: str
    seq: int
    ply: int
    seat: int
    move: str
    turn: int | None
    notation: NotRequired[str]
    captured: NotRequired[str]
    clock: NotRequired[Clock]
    offers: NotRequired[Offers]
    result: NotRequired[MatchResult]
    type: Literal["played"]


class Match(TypedDict):
    id: str
    game: str
    options: dict[str, Any]
    rated: bool
    visibility: Visibility
    tag: str | None
    metadata: dict[str, Any] | None
    tournament_id: str | None
    void: bool
    organised: bool
    wait_for_players: bool
    status: Status
    created_at: Time
    started_at: Time | None
    ended_at: Time | None
    seats: list[Seat]
    clock: Clock | None
    result: MatchResult | None
    aborted: Aborted | None
    position: str
    turn: int | None
    legal_moves: list[str]
    in_check: bool
    seq: int
    ply: int
    start_position: str
    board: Board
    moves: list[Move]
    offers: Offers
    rematch_id: str | None


class MatchItem(TypedDict):
    id: str
    game: str
    options: dict[str, Any]
    rated: bool
    visibility: Visibility
    tag: str | None
    metadata: dict[str, Any] | None
    tournament_id: str | None
    void: bool
    organised: bool
    wait_for_players: bool
    status: Status
    created_at: Time
    started_at: Time | None
    ended_at: Time | None
    seats: list[Seat]
    clock: Clock | None
    result: MatchResult | None
    aborted: Aborted | None


class OpenMatches(TypedDict):
    items: list[MatchItem]
    next_cursor: str | None
    online: list[str]


class PageMatch(TypedDict):
    items: list[Match]
    next_cursor: str | None


class PageMatchItem(TypedDict):
    items: list[MatchItem]
    next_cursor: str | None


class PagePrivatePlayer(TypedDict):
    items: list[PrivatePlayer]
    next_cursor: str | None


class PageRatingHistoryItem(TypedDict):
    items: list[RatingHistoryItem]
    next_cursor: str | None


class PageReport(TypedDict):
    items: list[Report]
    next_cursor: str | None


class PageStanding(TypedDict):
    items: list[Standing]
    next_cursor: str | None


class PageTournament(TypedDict):
    items: list[Tournament]
    next_cursor: str | None


class PgnFile(TypedDict):
    encoding: str
    has_bad_bytes: bool
    games: list[PgnGame]


class ServerLobby(TypedDict):
    open: NotRequired[OpenMatches]
    live: NotRequired[list[MatchItem]]
    queues: NotRequired[list[Queue]]
    online: NotRequired[OnlinePlayers]
    type: Literal["lobby"]


class ServerSnapshot(TypedDict):
    match_id: str
    seq: int
    match: Match
    chat: list[ChatMessage]
    spectators: int
    away_in_ms: NotRequired[list[int | None]]
    type: Literal["snapshot"]


class ServerTournament(TypedDict):
    tournament_id: str
    seq: int
    tournament: Tournament
    standings: list[Standing]
    type: Literal["tournament"]


class ServerUpdated(TypedDict):
    match_id: str
    seq: int
    cause: Cause
    match: Match
    type: Literal["updated"]


class EventData(TypedDict):
    match: NotRequired[MatchItem]
    player: NotRequired[EventPlayer]
    tournament: NotRequired[Tournament]
    report: NotRequired[ReportItem]


LeanFrame: TypeAlias = LeanPlayed | LeanChanged


class Lobby(TypedDict):
    open: NotRequired[OpenMatches]
    live: NotRequired[list[MatchItem]]
    queues: NotRequired[list[Queue]]
    online: NotRequired[OnlinePlayers]


ServerFrame: TypeAlias = (
    ServerOk
    | ServerError
    | ServerSnapshot
    | ServerMoved
    | ServerUpdated
    | ServerChat
    | ServerChatRemoved
    | ServerMatchStarted
    | ServerInvited
    | ServerLobby
    | ServerTournament
    | ServerPresence
)


class Event(TypedDict):
    id: str
    type: EventType
    at: Time
    timestamp: Time
    data: EventData


class EventPage(TypedDict):
    items: list[Event]
    next_cursor: str
