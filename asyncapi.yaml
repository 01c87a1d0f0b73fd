asyncapi: 3.0.0
info:
  title: Boardhall's WebSocket
  version: 0.2.0
  description: One socket carries any number of matches, one JSON object a text frame. Sign in with the `Authorization` header or an `auth` frame. A frame with an `id` gets exactly one `ok` or `error`. Ignore fields, frame types and enumeration values that you do not know.
  license:
    name: MIT OR Apache-2.0
defaultContentType: application/json
servers:
  local:
    host: 127.0.0.1:8080
    protocol: ws
channels:
  socket:
    address: /api/v1/ws
    bindings:
      ws:
        method: GET
        query:
          type: object
          properties:
            lean:
              type: boolean
              description: Asks for lean mode.
            fields:
              type: string
              description: The optional fields of lean frames that are wanted, with commas between.
    messages:
      ClientAuth:
        name: auth
        payload:
          $ref: '#/components/schemas/ClientAuth'
      ClientWatch:
        name: watch
        payload:
          $ref: '#/components/schemas/ClientWatch'
      ClientUnwatch:
        name: unwatch
        payload:
          $ref: '#/components/schemas/ClientUnwatch'
      ClientMove:
        name: move
        payload:
          $ref: '#/components/schemas/ClientMove'
      ClientChat:
        name: chat
        payload:
          $ref: '#/components/schemas/ClientChat'
      ClientResign:
        name: resign
        payload:
          $ref: '#/components/schemas/ClientResign'
      ClientAbort:
        name: abort
        payload:
          $ref: '#/components/schemas/ClientAbort'
      ClientOffer:
        name: offer
        payload:
          $ref: '#/components/schemas/ClientOffer'
      ClientDecline:
        name: decline
        payload:
          $ref: '#/components/schemas/ClientDecline'
      ClientClaim:
        name: claim
        payload:
          $ref: '#/components/schemas/ClientClaim'
      ClientWatchLobby:
        name: watch_lobby
        payload:
          $ref: '#/components/schemas/ClientWatchLobby'
      ClientUnwatchLobby:
        name: unwatch_lobby
        payload:
          $ref: '#/components/schemas/ClientUnwatchLobby'
      ClientWatchTournament:
        name: watch_tournament
        payload:
          $ref: '#/components/schemas/ClientWatchTournament'
      ClientUnwatchTournament:
        name: unwatch_tournament
        payload:
          $ref: '#/components/schemas/ClientUnwatchTournament'
      ClientPing:
        name: ping
        payload:
          $ref: '#/components/schemas/ClientPing'
      ServerOk:
        name: ok
        payload:
          $ref: '#/components/schemas/ServerOk'
      ServerError:
        name: error
        payload:
          $ref: '#/components/schemas/ServerError'
      ServerSnapshot:
        name: snapshot
        payload:
          $ref: '#/components/schemas/ServerSnapshot'
      ServerMoved:
        name: moved
        payload:
          $ref: '#/components/schemas/ServerMoved'
      ServerUpdated:
        name: updated
        payload:
          $ref: '#/components/schemas/ServerUpdated'
      ServerChat:
        name: chat
        payload:
          $ref: '#/components/schemas/ServerChat'
      ServerChatRemoved:
        name: chat_removed
        payload:
          $ref: '#/components/schemas/ServerChatRemoved'
      ServerMatchStarted:
        name: match_started
        payload:
          $ref: '#/components/schemas/ServerMatchStarted'
      ServerInvited:
        name: invited
        payload:
          $ref: '#/components/schemas/ServerInvited'
      ServerLobby:
        name: lobby
        payload:
          $ref: '#/components/schemas/ServerLobby'
      ServerTournament:
        name: tournament
        payload:
          $ref: '#/components/schemas/ServerTournament'
      ServerPresence:
        name: presence
        payload:
          $ref: '#/components/schemas/ServerPresence'
      LeanPlayed:
        name: played
        payload:
          $ref: '#/components/schemas/LeanPlayed'
      LeanChanged:
        name: changed
        payload:
          $ref: '#/components/schemas/LeanChanged'
operations:
  receiveFrame:
    action: receive
    summary: What a client sends
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/ClientAuth'
    - $ref: '#/channels/socket/messages/ClientWatch'
    - $ref: '#/channels/socket/messages/ClientUnwatch'
    - $ref: '#/channels/socket/messages/ClientMove'
    - $ref: '#/channels/socket/messages/ClientChat'
    - $ref: '#/channels/socket/messages/ClientResign'
    - $ref: '#/channels/socket/messages/ClientAbort'
    - $ref: '#/channels/socket/messages/ClientOffer'
    - $ref: '#/channels/socket/messages/ClientDecline'
    - $ref: '#/channels/socket/messages/ClientClaim'
    - $ref: '#/channels/socket/messages/ClientWatchLobby'
    - $ref: '#/channels/socket/messages/ClientUnwatchLobby'
    - $ref: '#/channels/socket/messages/ClientWatchTournament'
    - $ref: '#/channels/socket/messages/ClientUnwatchTournament'
    - $ref: '#/channels/socket/messages/ClientPing'
  sendFrame:
    action: send
    summary: What the server sends
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/ServerOk'
    - $ref: '#/channels/socket/messages/ServerError'
    - $ref: '#/channels/socket/messages/ServerSnapshot'
    - $ref: '#/channels/socket/messages/ServerMoved'
    - $ref: '#/channels/socket/messages/ServerUpdated'
    - $ref: '#/channels/socket/messages/ServerChat'
    - $ref: '#/channels/socket/messages/ServerChatRemoved'
    - $ref: '#/channels/socket/messages/ServerMatchStarted'
    - $ref: '#/channels/socket/messages/ServerInvited'
    - $ref: '#/channels/socket/messages/ServerLobby'
    - $ref: '#/channels/socket/messages/ServerTournament'
    - $ref: '#/channels/socket/messages/ServerPresence'
  sendLeanFrame:
    action: send
    summary: What it sends in lean mode, in place of `moved` and `updated`
    channel:
      $ref: '#/channels/socket'
    messages:
    - $ref: '#/channels/socket/messages/LeanPlayed'
    - $ref: '#/channels/socket/messages/LeanChanged'
components:
  schemas:
    AbortReason:
      type: string
      description: Why a match stopped with no result. A later version may add values.
      enum:
      - player
      - declined
      - no_first_move
      - expired
      - admin
    Aborted:
      type: object
      required:
      - reason
      - seat
      properties:
        reason:
          $ref: '#/components/schemas/AbortReason'
        seat:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat that caused it.
          minimum: 0
    Board:
      type: array
      items:
        type: array
        items:
          type:
          - string
          - 'null'
      description: 'Rows of cells, top first: null, or a piece''s letter.'
    Cause:
      type: string
      description: What an `updated` frame reports. A later version may add values.
      enum:
      - joined
      - resigned
      - aborted
      - timeout
      - abandoned
      - offer
      - draw
      - takeback
      - rematch
      - claim
      - forfeit
      - left
      - started
      - voided
    Channel:
      type: string
      description: '`players` is for the seated players alone; `spectators` is public. A later version may add values.'
      enum:
      - players
      - spectators
    ChatMessage:
      type: object
      required:
      - n
      - channel
      - player
      - text
      - at
      properties:
        n:
          type: integer
          format: int32
          description: Counts from 1 in each channel.
          minimum: 0
        channel:
          $ref: '#/components/schemas/Channel'
        player:
          $ref: '#/components/schemas/PlayerRef'
        text:
          type: string
        at:
          $ref: '#/components/schemas/Time'
    ClaimKind:
      type: string
      enum:
      - win
      - draw
    ClientAbort:
      additionalProperties: false
      type: object
      required:
      - match_id
      - type
      properties:
        match_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - abort
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientAuth:
      additionalProperties: false
      type: object
      required:
      - token
      - type
      properties:
        token:
          type: string
        type:
          type: string
          enum:
          - auth
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientChat:
      additionalProperties: false
      type: object
      required:
      - match_id
      - text
      - type
      properties:
        match_id:
          type: string
          format: uuid
        text:
          type: string
        type:
          type: string
          enum:
          - chat
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientClaim:
      additionalProperties: false
      type: object
      required:
      - match_id
      - kind
      - type
      properties:
        match_id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/ClaimKind'
        type:
          type: string
          enum:
          - claim
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientDecline:
      description: Declines, or withdraws.
      additionalProperties: false
      type: object
      required:
      - match_id
      - kind
      - type
      properties:
        match_id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/OfferKind'
        type:
          type: string
          enum:
          - decline
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientMove:
      additionalProperties: false
      type: object
      required:
      - match_id
      - move
      - type
      properties:
        match_id:
          type: string
          format: uuid
        move:
          $ref: '#/components/schemas/MoveText'
        ply:
          type:
          - integer
          - 'null'
          format: int32
          description: The number of moves that you have seen. With it, a move is safe to send twice.
          minimum: 0
        type:
          type: string
          enum:
          - move
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientOffer:
      description: Offers, or accepts.
      additionalProperties: false
      type: object
      required:
      - match_id
      - kind
      - type
      properties:
        match_id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/OfferKind'
        type:
          type: string
          enum:
          - offer
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientPing:
      type: object
      description: For browsers, which cannot send protocol pings.
      required:
      - type
      properties:
        type:
          type: string
          enum:
          - ping
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
      additionalProperties: false
    ClientResign:
      additionalProperties: false
      type: object
      required:
      - match_id
      - type
      properties:
        match_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - resign
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientUnwatch:
      additionalProperties: false
      type: object
      required:
      - match_id
      - type
      properties:
        match_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - unwatch
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientUnwatchLobby:
      type: object
      required:
      - type
      properties:
        type:
          type: string
          enum:
          - unwatch_lobby
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
      additionalProperties: false
    ClientUnwatchTournament:
      additionalProperties: false
      type: object
      required:
      - tournament_id
      - type
      properties:
        tournament_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - unwatch_tournament
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientWatch:
      description: Answered with a `snapshot`, and then every event.
      additionalProperties: false
      type: object
      required:
      - match_id
      - type
      properties:
        match_id:
          type: string
          format: uuid
        passive:
          type:
          - boolean
          - 'null'
          description: Follows the match as a stranger would, and counts neither as being at the board nor as a spectator.
        type:
          type: string
          enum:
          - watch
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    ClientWatchLobby:
      type: object
      description: Answered with a `lobby` frame, and then one after each change.
      required:
      - type
      properties:
        type:
          type: string
          enum:
          - watch_lobby
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
      additionalProperties: false
    ClientWatchTournament:
      description: Answered with a `tournament` frame, and then one after changes.
      additionalProperties: false
      type: object
      required:
      - tournament_id
      - type
      properties:
        tournament_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - watch_tournament
        id:
          oneOf:
          - type: 'null'
          - $ref: '#/components/schemas/RequestId'
    Clock:
      type: object
      description: In a list of matches, only the settings.
      required:
      - initial_ms
      - increment_ms
      properties:
        initial_ms:
          type: integer
          format: int64
        increment_ms:
          type: integer
          format: int64
        remaining_ms:
          type: array
          items:
            type: integer
            format: int64
          description: By seat, at the moment of this reply or event.
        running:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat being charged. Null before the clocks start, after the end, and while one is held.
          minimum: 0
        held_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: |-
            Null unless the mover's clock is held, after a fault of the server's. It then runs again once that seat is
            back, or after this long. While the fault lasts, this does not go down.
        first_move_in_ms:
          type: integer
          format: int64
          description: 'Present before a real-time match''s clocks start: how long the seat to move has left for its first move.'
    EntryMode:
      type: string
      description: 'Who enters players: anyone themselves, or only the organiser.'
      enum:
      - open
      - closed
    ErrorCode:
      type: string
      description: Why a request was refused, for programs to act on. A later version may add values.
      enum:
      - invalid_request
      - unauthorized
      - forbidden
      - not_found
      - method_not_allowed
      - name_taken
      - match_full
      - not_in_progress
      - not_your_turn
      - stale_move
      - not_allowed
      - too_large
      - illegal_move
      - invalid_options
      - key_reused
      - in_progress
      - gone
      - rate_limited
      - unavailable
    LeanChanged:
      type: object
      required:
      - match_id
      - seq
      - cause
      - ply
      - status
      - turn
      - offers
      - type
      properties:
        position:
          type: string
        legal_moves:
          type: array
          items:
            type: string
        in_check:
          type: boolean
        match_id:
          type: string
          format: uuid
        seq:
          type: integer
          format: int32
          minimum: 0
        cause:
          $ref: '#/components/schemas/Cause'
        ply:
          type: integer
          description: After a takeback, forget the moves past this.
          minimum: 0
        status:
          $ref: '#/components/schemas/Status'
        turn:
          type:
          - integer
          - 'null'
          format: int32
          minimum: 0
        offers:
          $ref: '#/components/schemas/Offers'
        clock:
          $ref: '#/components/schemas/Clock'
        rematch_id:
          type: string
          format: uuid
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        started_at:
          $ref: '#/components/schemas/Time'
        ended_at:
          $ref: '#/components/schemas/Time'
        result:
          $ref: '#/components/schemas/MatchResult'
        aborted:
          $ref: '#/components/schemas/Aborted'
        void:
          type: boolean
        type:
          type: string
          enum:
          - changed
    LeanPlayed:
      type: object
      required:
      - match_id
      - seq
      - ply
      - seat
      - move
      - turn
      - type
      properties:
        position:
          type: string
        legal_moves:
          type: array
          items:
            type: string
        in_check:
          type: boolean
        match_id:
          type: string
          format: uuid
        seq:
          type: integer
          format: int32
          minimum: 0
        ply:
          type: integer
          description: After the move.
          minimum: 0
        seat:
          type: integer
          format: int32
          minimum: 0
        move:
          type: string
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: Null once the game is over.
          minimum: 0
        notation:
          type: string
          description: If asked for.
        captured:
          type: string
          description: If asked for, and there was a capture.
        clock:
          $ref: '#/components/schemas/Clock'
          description: Absent if the match is untimed.
        offers:
          $ref: '#/components/schemas/Offers'
          description: Absent if no offer stands.
        result:
          $ref: '#/components/schemas/MatchResult'
          description: Present if the move ended the game.
        type:
          type: string
          enum:
          - played
    Match:
      type: object
      required:
      - id
      - game
      - options
      - rated
      - visibility
      - tag
      - metadata
      - tournament_id
      - void
      - organised
      - wait_for_players
      - status
      - created_at
      - started_at
      - ended_at
      - seats
      - clock
      - result
      - aborted
      - position
      - turn
      - legal_moves
      - in_check
      - seq
      - ply
      - start_position
      - board
      - moves
      - offers
      - rematch_id
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
        options:
          type: object
          description: With the defaults filled in; they can be sent again.
          additionalProperties: true
        rated:
          type: boolean
        visibility:
          $ref: '#/components/schemas/Visibility'
        tag:
          type:
          - string
          - 'null'
        metadata:
          type:
          - object
          - 'null'
          description: As it was given at creation.
          additionalProperties: true
        tournament_id:
          type:
          - string
          - 'null'
          format: uuid
        void:
          type: boolean
          description: An organiser has struck the result out, so it counts for no rating and no ladder.
        organised:
          type: boolean
          description: An organiser seated the players. They cannot abort, and a missed first move forfeits.
        wait_for_players:
          type: boolean
          description: It starts only once all its players are at the board.
        status:
          $ref: '#/components/schemas/Status'
        created_at:
          $ref: '#/components/schemas/Time'
        started_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        ended_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        clock:
          oneOf:
          - $ref: '#/components/schemas/Clock'
          - type: 'null'
        result:
          oneOf:
          - $ref: '#/components/schemas/MatchResult'
          - type: 'null'
        aborted:
          oneOf:
          - $ref: '#/components/schemas/Aborted'
          - type: 'null'
        position:
          type: string
          description: The whole board as one string; FEN in chess.
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move; null unless the match is in progress.
          minimum: 0
        legal_moves:
          type: array
          items:
            type: string
        in_check:
          type: boolean
        seq:
          type: integer
          format: int32
          description: Rises by one with every change.
          minimum: 0
        ply:
          type: integer
          description: The length of `moves`.
          minimum: 0
        start_position:
          type: string
        board:
          $ref: '#/components/schemas/Board'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
        offers:
          $ref: '#/components/schemas/Offers'
        rematch_id:
          type:
          - string
          - 'null'
          format: uuid
    MatchItem:
      type: object
      description: 'A match in a list: everything but the play itself.'
      required:
      - id
      - game
      - options
      - rated
      - visibility
      - tag
      - metadata
      - tournament_id
      - void
      - organised
      - wait_for_players
      - status
      - created_at
      - started_at
      - ended_at
      - seats
      - clock
      - result
      - aborted
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
        options:
          type: object
          description: With the defaults filled in; they can be sent again.
          additionalProperties: true
        rated:
          type: boolean
        visibility:
          $ref: '#/components/schemas/Visibility'
        tag:
          type:
          - string
          - 'null'
        metadata:
          type:
          - object
          - 'null'
          description: As it was given at creation.
          additionalProperties: true
        tournament_id:
          type:
          - string
          - 'null'
          format: uuid
        void:
          type: boolean
          description: An organiser has struck the result out, so it counts for no rating and no ladder.
        organised:
          type: boolean
          description: An organiser seated the players. They cannot abort, and a missed first move forfeits.
        wait_for_players:
          type: boolean
          description: It starts only once all its players are at the board.
        status:
          $ref: '#/components/schemas/Status'
        created_at:
          $ref: '#/components/schemas/Time'
        started_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        ended_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        seats:
          type: array
          items:
            $ref: '#/components/schemas/Seat'
        clock:
          oneOf:
          - $ref: '#/components/schemas/Clock'
          - type: 'null'
        result:
          oneOf:
          - $ref: '#/components/schemas/MatchResult'
          - type: 'null'
        aborted:
          oneOf:
          - $ref: '#/components/schemas/Aborted'
          - type: 'null'
    MatchResult:
      type: object
      required:
      - winner
      - reason
      - cause
      - scores
      - rating_changes
      - line
      properties:
        winner:
          type:
          - integer
          - 'null'
          format: int32
          description: Null in a draw.
          minimum: 0
        reason:
          $ref: '#/components/schemas/Reason'
        cause:
          oneOf:
          - $ref: '#/components/schemas/ResultCause'
            description: Refines a `forfeit` or a `resignation`; otherwise null.
          - type: 'null'
        scores:
          type: array
          items:
            type: integer
            format: int32
          description: 'By seat: 1 for a win, 0 for a draw, −1 for a loss.'
        rating_changes:
          type:
          - array
          - 'null'
          items:
            type: integer
            format: int32
          description: By seat; null when unrated. Zeros if it ended before both had moved, other than by resignation.
        line:
          type:
          - array
          - 'null'
          items:
            type: array
            items:
              type: integer
              format: int32
              minimum: 0
          description: The winning cells, each `[row, column]`.
    Move:
      type: object
      required:
      - seat
      - move
      - notation
      - captured
      properties:
        seat:
          type: integer
          format: int32
          minimum: 0
        move:
          type: string
        notation:
          type: string
          description: SAN in chess; elsewhere, the move itself.
        captured:
          type:
          - string
          - 'null'
    MoveText:
      type: string
      description: A move. A whole number is read too, for columns.
      example: e2e4
    OfferKind:
      type: string
      enum:
      - draw
      - takeback
      - rematch
    Offers:
      type: object
      description: The seats that have agreed to each offer, the one who asked first.
      required:
      - draw
      - takeback
      - rematch
      properties:
        draw:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        takeback:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
        rematch:
          type: array
          items:
            type: integer
            format: int32
            minimum: 0
    OnlinePlayers:
      type: object
      description: Players who have a socket or a stream open.
      required:
      - players
      - has_more
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerRef'
          description: By name; at most 50.
        has_more:
          type: boolean
    OpenMatches:
      type: object
      description: The newest matches that anyone may join.
      required:
      - items
      - next_cursor
      - online
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/MatchItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: For `GET /matches?status=waiting`; null if there are no more.
        online:
          type: array
          items:
            type: string
            format: uuid
          description: Those of their players who are online.
    Pace:
      type: string
      description: 'Who pairs the next round: the server, or the organiser.'
      enum:
      - automatic
      - manual
    PlayerRef:
      type: object
      required:
      - id
      - name
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
    Queue:
      type: object
      required:
      - game
      - options
      - clock
      - rated
      - waiting
      properties:
        game:
          type: string
        options:
          type: object
          additionalProperties: true
        clock:
          oneOf:
          - $ref: '#/components/schemas/Clock'
          - type: 'null'
        rated:
          type: boolean
        waiting:
          type: integer
          minimum: 0
    Reason:
      type: string
      description: What decided a match. A later version may add values.
      enum:
      - line
      - board_full
      - checkmate
      - stalemate
      - insufficient_material
      - repetition
      - move_rule
      - variant_end
      - resignation
      - agreement
      - timeout
      - abandoned
      - forfeit
    RequestId:
      oneOf:
      - type: number
        format: double
      - type: string
      description: Chosen by the client, and sent back in the one answer to its frame.
    RequestedBye:
      type: object
      required:
      - round
      - points
      properties:
        round:
          type: integer
          minimum: 0
        points:
          type: number
          format: double
    ResultCause:
      type: string
      description: Why a seat forfeited or resigned, where that was not its player's choice. A later version may add values.
      enum:
      - no_first_move
      - banned
      - deleted
      - crashed
      - timed_out
      - illegal_move
    RoundResult:
      type: object
      required:
      - points
      - played
      - opponent
      - seat
      properties:
        points:
          type:
          - number
          - 'null'
          format: double
          description: Null while the game is being played.
        played:
          type: boolean
          description: False for a forfeit, a bye or an absence.
        opponent:
          type:
          - integer
          - 'null'
          description: The opponent's seed. Null without one, and in an arena.
          minimum: 0
        seat:
          type:
          - integer
          - 'null'
          format: int32
          description: Null without an opponent.
          minimum: 0
    Seat:
      type: object
      required:
      - seat
      - side
      - player
      - invited
      - connected
      - creator
      - out
      properties:
        seat:
          type: integer
          format: int32
          minimum: 0
        side:
          type: string
        player:
          oneOf:
          - $ref: '#/components/schemas/SeatedPlayer'
            description: Null while the seat is free.
          - type: 'null'
        invited:
          oneOf:
          - $ref: '#/components/schemas/PlayerRef'
            description: Whom a free seat is kept for.
          - type: 'null'
        connected:
          type: boolean
        creator:
          type: boolean
          description: Its player made the match, and waited for the others.
        out:
          type: boolean
          description: Has resigned or run out of time, while others play on.
    SeatedPlayer:
      type: object
      required:
      - id
      - name
      - bot
      - rating
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        bot:
          type: boolean
        bot_level:
          type: integer
          format: int32
          description: Only for a built-in bot, which has no account and no real rating.
          minimum: 0
        rating:
          type: integer
          format: int32
          description: Before this match.
    ServerChat:
      type: object
      required:
      - n
      - channel
      - player
      - text
      - at
      - match_id
      - type
      properties:
        n:
          type: integer
          format: int32
          description: Counts from 1 in each channel.
          minimum: 0
        channel:
          $ref: '#/components/schemas/Channel'
        player:
          $ref: '#/components/schemas/PlayerRef'
        text:
          type: string
        at:
          $ref: '#/components/schemas/Time'
        match_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - chat
    ServerChatRemoved:
      type: object
      description: An admin removed this message.
      required:
      - match_id
      - channel
      - n
      - type
      properties:
        match_id:
          type: string
          format: uuid
        channel:
          $ref: '#/components/schemas/Channel'
        n:
          type: integer
          format: int32
          minimum: 0
        type:
          type: string
          enum:
          - chat_removed
    ServerError:
      type: object
      description: A frame was refused; `id` is null if it had none.
      required:
      - id
      - code
      - detail
      - type
      properties:
        id:
          oneOf:
          - $ref: '#/components/schemas/RequestId'
          - type: 'null'
        code:
          $ref: '#/components/schemas/ErrorCode'
        detail:
          type: string
        type:
          type: string
          enum:
          - error
    ServerInvited:
      type: object
      description: Sent to all of the invited player's sockets.
      required:
      - match_id
      - type
      properties:
        match_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - invited
    ServerLobby:
      description: 'For a socket that watches the lobby: every part at first, and then those that change, at most once a second.'
      type: object
      required:
      - type
      properties:
        open:
          $ref: '#/components/schemas/OpenMatches'
        live:
          type: array
          items:
            $ref: '#/components/schemas/MatchItem'
          description: The newest matches in progress.
        queues:
          type: array
          items:
            $ref: '#/components/schemas/Queue'
          description: The settings for which most people are waiting.
        online:
          $ref: '#/components/schemas/OnlinePlayers'
        type:
          type: string
          enum:
          - lobby
    ServerMatchStarted:
      type: object
      description: Sent to all of a player's sockets, watching or not.
      required:
      - match_id
      - type
      properties:
        match_id:
          type: string
          format: uuid
        type:
          type: string
          enum:
          - match_started
    ServerMoved:
      type: object
      required:
      - seat
      - move
      - notation
      - captured
      - position
      - turn
      - legal_moves
      - in_check
      - match_id
      - seq
      - ply
      - clock
      - offers
      - result
      - type
      properties:
        seat:
          type: integer
          format: int32
          minimum: 0
        move:
          type: string
        notation:
          type: string
          description: SAN in chess; elsewhere, the move itself.
        captured:
          type:
          - string
          - 'null'
        position:
          type: string
          description: The whole board as one string; FEN in chess.
        turn:
          type:
          - integer
          - 'null'
          format: int32
          description: The seat to move; null unless the match is in progress.
          minimum: 0
        legal_moves:
          type: array
          items:
            type: string
        in_check:
          type: boolean
        match_id:
          type: string
          format: uuid
        seq:
          type: integer
          format: int32
          minimum: 0
        ply:
          type: integer
          description: After the move.
          minimum: 0
        clock:
          oneOf:
          - $ref: '#/components/schemas/Clock'
          - type: 'null'
        offers:
          $ref: '#/components/schemas/Offers'
        result:
          oneOf:
          - $ref: '#/components/schemas/MatchResult'
            description: Null unless this move ended the game.
          - type: 'null'
        type:
          type: string
          enum:
          - moved
    ServerOk:
      type: object
      description: The frame with this `id` succeeded.
      required:
      - id
      - type
      properties:
        id:
          $ref: '#/components/schemas/RequestId'
        type:
          type: string
          enum:
          - ok
    ServerPresence:
      type: object
      description: Follows arrivals and departures, gathered for a moment.
      required:
      - match_id
      - connected
      - spectators
      - type
      properties:
        match_id:
          type: string
          format: uuid
        connected:
          type: array
          items:
            type: boolean
          description: By seat.
        spectators:
          type: integer
          minimum: 0
        away_in_ms:
          type: array
          items:
            type:
            - integer
            - 'null'
            format: int64
          description: 'In a real-time match in progress, by seat: how long until it counts as away, or null if it is connected.'
        type:
          type: string
          enum:
          - presence
    ServerSnapshot:
      type: object
      description: The whole match, replacing whatever the client holds.
      required:
      - match_id
      - seq
      - match
      - chat
      - spectators
      - type
      properties:
        match_id:
          type: string
          format: uuid
        seq:
          type: integer
          format: int32
          minimum: 0
        match:
          $ref: '#/components/schemas/Match'
        chat:
          type: array
          items:
            $ref: '#/components/schemas/ChatMessage'
          description: The last 100 messages that this viewer may read.
        spectators:
          type: integer
          minimum: 0
        away_in_ms:
          type: array
          items:
            type:
            - integer
            - 'null'
            format: int64
          description: 'In a real-time match in progress, by seat: how long until it counts as away, or null if it is connected.'
        type:
          type: string
          enum:
          - snapshot
    ServerTournament:
      type: object
      description: 'For a socket that watches a tournament: at once, and then after changes, which are gathered for a moment.'
      required:
      - tournament_id
      - seq
      - tournament
      - standings
      - type
      properties:
        tournament_id:
          type: string
          format: uuid
        seq:
          type: integer
          format: int32
          minimum: 0
        tournament:
          $ref: '#/components/schemas/Tournament'
        standings:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
          description: The first ten lines.
        type:
          type: string
          enum:
          - tournament
    ServerUpdated:
      type: object
      description: Any change that is not a move.
      required:
      - match_id
      - seq
      - cause
      - match
      - type
      properties:
        match_id:
          type: string
          format: uuid
        seq:
          type: integer
          format: int32
          minimum: 0
        cause:
          $ref: '#/components/schemas/Cause'
        match:
          $ref: '#/components/schemas/Match'
        type:
          type: string
          enum:
          - updated
    Standing:
      type: object
      required:
      - rank
      - player
      - seed
      - rating
      - points
      - tiebreaks
      - games
      - withdrawn
      - match_id
      - results
      - streak
      - byes
      properties:
        rank:
          type: integer
          description: Those who are level on everything share it.
          minimum: 0
        player:
          $ref: '#/components/schemas/PlayerRef'
        seed:
          type: integer
          minimum: 0
        rating:
          type: integer
          format: int32
          description: What the seed goes by.
        points:
          type: number
          format: double
        tiebreaks:
          $ref: '#/components/schemas/Tiebreaks'
        games:
          type: integer
          description: How many they have played, without forfeits and byes.
          minimum: 0
        withdrawn:
          oneOf:
          - $ref: '#/components/schemas/Withdrawal'
          - type: 'null'
        match_id:
          type:
          - string
          - 'null'
          format: uuid
          description: The game that they are playing.
        results:
          type: array
          items:
            $ref: '#/components/schemas/RoundResult'
          description: In a Swiss or a round robin, each round so far. In an arena, the last 20 results.
        streak:
          type: boolean
          description: In an arena, their next game scores double.
        byes:
          type: array
          items:
            $ref: '#/components/schemas/RequestedBye'
          description: The byes that they have been given for rounds to come.
    Status:
      type: string
      enum:
      - waiting
      - in_progress
      - completed
      - aborted
      description: A value of Status. A later version may add values.
    Tiebreaks:
      type: object
      description: Those of the format. Direct encounter has no figure of its own.
      properties:
        buchholz_cut1:
          type: number
          format: double
        buchholz:
          type: number
          format: double
        sonneborn_berger:
          type: number
          format: double
        wins:
          type: integer
          format: int32
          minimum: 0
        performance:
          type: integer
          format: int64
          description: In an arena, once the player has a result.
        round_reached:
          type: integer
          description: In a knockout, which goes by this alone. The winner's is one past the final.
          minimum: 0
      required: []
    Time:
      type: string
      format: date-time
      description: A moment in RFC 3339, UTC.
    Tournament:
      type: object
      required:
      - id
      - name
      - game
      - options
      - clock
      - rated
      - format
      - rounds
      - cycles
      - games
      - duration_ms
      - entry
      - group
      - starts_at
      - pace
      - round_gap_ms
      - venue
      - owner
      - status
      - round
      - entrants
      - seq
      - winner
      - note
      - next_in_ms
      - top_matches
      - created_at
      - started_at
      - ended_at
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        game:
          type: string
        options:
          type: object
          description: As they were given.
          additionalProperties: true
        clock:
          oneOf:
          - $ref: '#/components/schemas/Clock'
          - type: 'null'
        rated:
          type: boolean
        format:
          $ref: '#/components/schemas/TournamentFormat'
        rounds:
          type:
          - integer
          - 'null'
          description: How many there will be, with the entrants so far. Null in an arena.
          minimum: 0
        cycles:
          type:
          - integer
          - 'null'
          format: int32
          description: Null unless it is a round robin.
          minimum: 0
        games:
          type:
          - integer
          - 'null'
          format: int32
          description: For each tie. Null unless it is a knockout.
          minimum: 0
        duration_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: Null unless it is an arena.
        entry:
          $ref: '#/components/schemas/EntryMode'
        group:
          type:
          - string
          - 'null'
          description: Its members alone may enter.
        starts_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        pace:
          $ref: '#/components/schemas/Pace'
        round_gap_ms:
          type: integer
          format: int64
        venue:
          $ref: '#/components/schemas/Venue'
        owner:
          oneOf:
          - $ref: '#/components/schemas/PlayerRef'
            description: The player who made it and runs it; null if the admin did.
          - type: 'null'
        status:
          $ref: '#/components/schemas/TournamentStatus'
        round:
          type: integer
          description: The latest that has been paired, and 0 before. An arena counts each set of pairings as one.
          minimum: 0
        entrants:
          type: integer
          description: With those who have withdrawn since the start.
          minimum: 0
        seq:
          type: integer
          format: int32
          description: Rises with every change.
          minimum: 0
        winner:
          oneOf:
          - $ref: '#/components/schemas/PlayerRef'
            description: Whoever heads the standings, once it has finished.
          - type: 'null'
        note:
          type:
          - string
          - 'null'
          description: Why it ended early by itself.
        next_in_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: How long until it starts, pairs its next round or ends by itself, at the moment of this reply or frame.
        top_matches:
          type: array
          items:
            type: string
            format: uuid
          description: The games in progress of the best placed players; at most four.
        created_at:
          $ref: '#/components/schemas/Time'
        started_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        ended_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
    TournamentFormat:
      type: string
      enum:
      - swiss
      - round_robin
      - knockout
      - arena
    TournamentStatus:
      type: string
      enum:
      - scheduled
      - running
      - finished
      - cancelled
    Venue:
      type: string
      description: 'Where the games are played: on this server, or on real boards whose results the organiser enters.'
      enum:
      - online
      - board
    Visibility:
      type: string
      description: 'Who finds a match in lists: everyone, or only its players. A later version may add values.'
      enum:
      - public
      - unlisted
    Withdrawal:
      type: string
      description: Why a player is not being paired.
      enum:
      - player
      - organiser
      - no_show
      - removed
