openapi: 3.1.0
info:
  title: Boardhall
  description: Chess, Connect Four and tic-tac-toe over HTTP and WebSocket. A success reply, and any event, means that the change is already on disk. Bodies are JSON whatever their `Content-Type`; `null` means absent, and an unknown field is refused. Ignore fields, frame types and enumeration values that you do not know.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.1.0
paths:
  /api/v1/admin/chat:
    get:
      tags:
      - Admin
      summary: List messages from every channel, newest first
      operationId: search_chat
      parameters:
      - name: player
        in: query
        description: The author's id or name.
        required: false
        schema:
          type: string
      - name: match_id
        in: query
        required: false
        schema:
          type: string
          format: uuid
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of messages
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_ChatFrame'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/matches:
    post:
      tags:
      - Admin
      summary: Start a match between named players
      description: They cannot abort it, and a missed first move loses by `forfeit`.
      operationId: organise_match
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OrganisedMatch'
        required: true
      responses:
        '201':
          description: The match, in progress
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/matches/{id}/abort:
    post:
      tags:
      - Admin
      summary: Stop any unfinished match, with no result
      operationId: stop_match
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/matches/{id}/chat/{channel}/{n}:
    delete:
      tags:
      - Admin
      summary: Remove a message
      description: Its text is erased, and sockets that may have shown it get `chat_removed`.
      operationId: remove_chat
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: channel
        in: path
        required: true
        schema:
          type: string
          description: '`players` is for the seated players alone; `spectators` is public.'
          enum:
          - players
          - spectators
      - name: n
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '204':
          description: The message is gone
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/players:
    get:
      tags:
      - Admin
      summary: List players, newest first
      operationId: list_players
      parameters:
      - name: search
        in: query
        description: The start of a name, in any letter case.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of players
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PrivatePlayer'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
    post:
      tags:
      - Admin
      summary: Make a player, whatever the registration mode
      operationId: enrol_player
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Enrolment'
        required: true
      responses:
        '201':
          description: The player, and their token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/players/{player}:
    delete:
      tags:
      - Admin
      summary: Delete a player
      description: As if they had deleted the account themselves.
      operationId: erase_player
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The account is gone
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
    patch:
      tags:
      - Admin
      summary: Ban, mute or rename a player, or set their password
      description: All of it happens, or none. A revoked token's sockets close with 1008.
      operationId: change_player
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChange'
        required: true
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrivatePlayer'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/players/{player}/ratings/{game}:
    put:
      tags:
      - Admin
      summary: Set a player's rating
      description: |-
        For a club that imports its list. The counts of games and the history stay as they are, and a
        provisional rating stays provisional.
      operationId: set_rating
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      - name: game
        in: path
        required: true
        schema:
          type: string
        example: chess
      - name: variant
        in: query
        description: Sets this variant's rating. An escaped key in the path, `chess%2Fchess960`, does the same.
        required: false
        schema:
          type: string
        example: chess960
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewRating'
        required: true
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrivatePlayer'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/games:
    get:
      tags:
      - Games
      summary: List the games, with their options
      operationId: list_games
      responses:
        '200':
          description: Every game, in one page
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Game'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/games/{game}/analysis:
    post:
      tags:
      - Games
      summary: Play moves without a match
      operationId: analyse
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
        example: chess
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Question'
        required: true
      responses:
        '200':
          description: The position reached
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Analysis'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/leaderboards/{game}:
    get:
      tags:
      - Players
      summary: List a game's players, best first
      description: |-
        A player is listed once they have played a rated game, or an admin has set their rating.
        Banned and deleted players are left out.
      operationId: get_leaderboard
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
        example: chess
      - name: variant
        in: query
        description: Each variant has a table of its own.
        required: false
        schema:
          type: string
        example: chess960
      - name: provisional
        in: query
        description: Lists provisional ratings too.
        required: false
        schema:
          type: boolean
      - name: bots
        in: query
        description: Lists bot accounts instead of people.
        required: false
        schema:
          type: boolean
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of the table
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_LeaderboardItem'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/matches:
    get:
      tags:
      - Matches
      summary: List matches, newest first
      operationId: list_matches
      parameters:
      - name: status
        in: query
        description: '`waiting` is the lobby.'
        required: false
        schema:
          type: string
          enum:
          - waiting
          - in_progress
          - completed
          - aborted
      - name: game
        in: query
        required: false
        schema:
          type: string
      - name: player
        in: query
        description: An id or a name.
        required: false
        schema:
          type: string
      - name: tag
        in: query
        description: As an organiser gave it.
        required: false
        schema:
          type: string
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of matches
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_MatchItem'
        default:
          $ref: '#/components/responses/Problem'
    post:
      tags:
      - Matches
      summary: Make a match, and take a seat in it
      operationId: create_match
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMatch'
        required: true
      responses:
        '201':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}:
    get:
      tags:
      - Matches
      summary: Get a match, or wait for it to change
      operationId: get_match
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: after
        in: query
        description: Wait until the match's `seq` is past this.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: wait
        in: query
        description: The longest wait in seconds, up to 50. When it runs out, the match comes back unchanged.
        required: false
        schema:
          type: number
          format: double
          minimum: 0
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/matches/{id}/abort:
    post:
      tags:
      - Play
      summary: Stop a match with no result
      description: Allowed until every seat has moved. For an invited player, it declines.
      operationId: abort
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}/board:
    get:
      tags:
      - Matches
      summary: Get a match's board as text
      operationId: get_board
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The board, with coordinates
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/matches/{id}/chat:
    get:
      tags:
      - Chat
      summary: List a channel's messages, oldest first
      description: Only the seated players read `players`. They can read `spectators` once their game has ended.
      operationId: list_chat
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: channel
        in: query
        description: Your own by default.
        required: false
        schema:
          type: string
          description: '`players` is for the seated players alone; `spectators` is public.'
          enum:
          - players
          - spectators
      - name: after
        in: query
        description: Only messages whose `n` is past this.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of messages
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_ChatMessage'
        default:
          $ref: '#/components/responses/Problem'
    post:
      tags:
      - Chat
      summary: Send a message
      description: 'The server picks the channel: `players` if you have a seat, and `spectators` if not.'
      operationId: send_chat
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMessage'
        required: true
      responses:
        '201':
          description: The message
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ChatMessage'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}/claims/{kind}:
    post:
      tags:
      - Play
      summary: Claim a win or a draw
      description: |-
        A win needs a real-time match, and the seat to move to be away. A draw needs `draws: claim`, and a
        third repetition or fifty quiet moves.
      operationId: claim
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: kind
        in: path
        required: true
        schema:
          type: string
          enum:
          - win
          - draw
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}/join:
    post:
      tags:
      - Play
      summary: Take a free seat
      description: The last seat starts the match, unless that waits for its players. Joining again changes nothing.
      operationId: join_match
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}/leave:
    post:
      tags:
      - Play
      summary: Give up a seat that you joined
      description: Allowed while the match waits. A seat that you were invited to is kept for you again.
      operationId: leave_match
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}/moves:
    post:
      tags:
      - Play
      summary: Play a move
      description: |-
        Checks run in this order: `forbidden`, a repeat of your own move at `ply` (which succeeds and
        changes nothing), `not_in_progress`, `stale_move`, `not_your_turn`, `illegal_move`.
      operationId: play_move
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewMove'
        required: true
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}/offers/{kind}:
    post:
      tags:
      - Play
      summary: Offer or accept a draw, a takeback or a rematch
      description: |-
        It happens once every seat has agreed. A takeback, in unrated matches only, undoes back to before
        the asker's last move. A rematch's id comes back as `rematch_id`.
      operationId: agree
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: kind
        in: path
        required: true
        schema:
          type: string
          enum:
          - draw
          - takeback
          - rematch
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
    delete:
      tags:
      - Play
      summary: Decline or withdraw an offer
      operationId: decline
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: kind
        in: path
        required: true
        schema:
          type: string
          enum:
          - draw
          - takeback
          - rematch
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/matches/{id}/pgn:
    get:
      tags:
      - Matches
      summary: Get a match of chess as PGN
      operationId: export_match
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game so far
          content:
            application/x-chess-pgn:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/matches/{id}/resign:
    post:
      tags:
      - Play
      summary: Resign
      description: |-
        A loss, even before the first move. With more than two seats, the others play on. In chess under
        `draws: claim`, it is a draw if the opponent could never mate.
      operationId: resign
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/Resignation'
              - type: 'null'
      responses:
        '200':
          description: The match
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/me:
    get:
      tags:
      - Players
      summary: Get your own player
      operationId: get_me
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrivatePlayer'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
    delete:
      tags:
      - Players
      summary: Delete your account
      description: Unfinished games are resigned, and the name is freed. Matches and messages stay, under "Deleted player".
      operationId: delete_me
      responses:
        '204':
          description: The account is gone
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
    patch:
      tags:
      - Players
      summary: Change your name or password
      operationId: change_me
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AccountChange'
        required: true
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PrivatePlayer'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/me/matches:
    get:
      tags:
      - Matches
      summary: List your unfinished matches and open invitations, whole
      description: A page also ends once it is about 256 KiB long, so follow `next_cursor` whatever the `limit`.
      operationId: list_own_matches
      parameters:
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of matches
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Match'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/me/tokens:
    get:
      tags:
      - Players
      summary: List your tokens
      description: Newest first, with those that signing up and signing in gave.
      operationId: list_tokens
      parameters:
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of tokens
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Token'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
    post:
      tags:
      - Players
      summary: Issue a token
      description: |-
        For a program that plays as you. It can do all that the token in use can. A player who already holds
        20 tokens is refused with `not_allowed`.
      operationId: issue_token
      requestBody:
        content:
          application/json:
            schema:
              oneOf:
              - $ref: '#/components/schemas/TokenRequest'
              - type: 'null'
      responses:
        '201':
          description: The new token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/me/tokens/{id}:
    delete:
      tags:
      - Players
      summary: Revoke a token
      description: Closes its sockets with 1008.
      operationId: revoke_token
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: The token is revoked
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/pgn:
    post:
      tags:
      - Games
      summary: Read a PGN file
      description: |-
        The file is the body. It is read in the `charset` of its `Content-Type`, else in the likeliest encoding; a byte
        order mark overrules both. One bad game does not spoil the rest.
      operationId: read_pgn
      requestBody:
        content:
          application/x-chess-pgn:
            schema:
              type: string
        required: true
      responses:
        '200':
          description: The file's games, in order
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PgnFile'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/players:
    post:
      tags:
      - Players
      summary: Make a player
      description: A repeat with the same `Idempotency-Key`, within 10 minutes, returns the same player with a fresh token.
      operationId: sign_up
      parameters:
      - name: Idempotency-Key
        in: header
        description: 32 to 255 characters that nobody could guess
        required: false
        schema:
          type:
          - string
          - 'null'
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignUp'
        required: true
      responses:
        '201':
          description: The player, and their token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/players/{player}:
    get:
      tags:
      - Players
      summary: Get a player
      operationId: get_player
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The player
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerNow'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/players/{player}/pgn:
    get:
      tags:
      - Players
      summary: Get a player's completed games of chess as PGN, newest first
      operationId: export_player
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      responses:
        '200':
          description: The games
          content:
            application/x-chess-pgn:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/players/{player}/ratings/{game}:
    get:
      tags:
      - Players
      summary: List a player's rating after each rated game, newest first
      operationId: list_rating_history
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      - name: game
        in: path
        required: true
        schema:
          type: string
        example: chess
      - name: variant
        in: query
        description: Each variant has a rating of its own.
        required: false
        schema:
          type: string
        example: chess960
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: cursor
        in: query
        description: The `next_cursor` of the page before.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of the history
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_RatingHistoryItem'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/players/{player}/ratings/{game}/span:
    get:
      tags:
      - Players
      summary: Get where a player's rating started, and its lowest and highest
      operationId: get_rating_span
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      - name: game
        in: path
        required: true
        schema:
          type: string
        example: chess
      - name: variant
        in: query
        required: false
        schema:
          type: string
        example: chess960
      responses:
        '200':
          description: Before the first rated game, all three are the rating
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/RatingSpan'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/queue:
    post:
      tags:
      - Queue
      summary: Wait for an opponent
      description: |-
        Pairs you with the closest rating among tickets with equal settings; the gap allowed widens as
        you wait. Asking again while waiting answers the same ticket. A ticket is cancelled after 60 s
        with no socket open and no poll, and is forgotten when the server restarts.
      operationId: join_queue
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTicket'
        required: true
      responses:
        '201':
          description: The ticket, already matched if someone was waiting
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
    delete:
      tags:
      - Queue
      summary: Leave every queue
      description: For a client that does not know its ticket, as when the reply was lost. A pairing that came first stands.
      operationId: leave_every_queue
      responses:
        '204':
          description: You hold no waiting ticket
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/queue/{id}:
    get:
      tags:
      - Queue
      summary: Get a ticket, or wait for it to change
      operationId: get_ticket
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: wait
        in: query
        description: The longest wait for a change, in seconds, up to 50.
        required: false
        schema:
          type: number
          format: double
          minimum: 0
      responses:
        '200':
          description: The ticket
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Ticket'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
    delete:
      tags:
      - Queue
      summary: Leave the queue
      description: '`not_allowed` once the ticket is matched.'
      operationId: leave_queue
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: The ticket is cancelled
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/server:
    get:
      tags:
      - Server
      summary: Describe the server
      description: It needs no token, and ignores any that is sent.
      operationId: get_server
      responses:
        '200':
          description: The server's version, modes and limits
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ServerInfo'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/sessions:
    post:
      tags:
      - Players
      summary: Sign in
      description: |-
        A player holds at most 20 tokens, and one more revokes the oldest that was not issued for a program. After 10 wrong passwords in a
        minute, a name is `rate_limited` for the rest of it.
      operationId: sign_in
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/SignIn'
        required: true
      responses:
        '201':
          description: The player, and a new token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/sessions/current:
    delete:
      tags:
      - Players
      summary: Sign out
      description: Revokes the token in use, and closes its sockets with 1008.
      operationId: sign_out
      responses:
        '204':
          description: The token is revoked
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/sessions/current/revocation:
    get:
      tags:
      - Players
      summary: Ask why a token stopped working
      description: Send it as the `Authorization`, as ever. A player's last 40 revoked tokens are remembered.
      operationId: explain_sign_out
      responses:
        '200':
          description: The reason
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SignOutReason'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/ws:
    get:
      tags:
      - Socket
      summary: Open a WebSocket
      description: |-
        One socket carries any number of matches, one JSON object a text frame: see the `ClientFrame`
        and `ServerFrame` schemas. Sign in with the `Authorization` header or an `auth` frame; without
        either, a socket can watch, unless the server is private. A frame with an `id` gets exactly one
        `ok` or `error`. When its token is revoked, a socket closes with 1008.
      operationId: open_socket
      parameters:
      - name: lean
        in: query
        description: Asks for a `LeanFrame` in place of each `moved` and `updated`, and for watches to follow rematches.
        required: false
        schema:
          type: boolean
      - name: fields
        in: query
        description: |-
          With `lean`, the optional fields that are wanted, with commas between: any of `notation`, `captured`,
          `position`, `legal_moves` and `in_check`. None by default.
        required: false
        schema:
          type: string
      responses:
        '101':
          description: The socket is open
        default:
          $ref: '#/components/responses/Problem'
  /healthz:
    get:
      tags:
      - Server
      summary: Whether the process is alive
      operationId: get_liveness
      responses:
        '200':
          description: It is
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          $ref: '#/components/responses/Problem'
  /metrics:
    get:
      tags:
      - Server
      summary: Read the server's metrics
      description: Answers 404 on a server with neither a metrics token nor an admin token.
      operationId: get_metrics
      responses:
        '200':
          description: Prometheus's text format
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - metrics: []
      - admin: []
  /readyz:
    get:
      tags:
      - Server
      summary: Whether the server can take moves
      description: |-
        Answers 503 while the database is down, while the server is stopping, and on a node
        that is cut off from the rest of its cluster.
      operationId: get_readiness
      responses:
        '200':
          description: It can
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Health'
        default:
          $ref: '#/components/responses/Problem'
components:
  schemas:
    AbortReason:
      type: string
      description: Why a match stopped with no result.
      x-extensible-enum:
      - player
      - declined
      - no_first_move
      - expired
      - admin
    Aborted:
      type: object
      required:
      - reason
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
    AccountChange:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: It can change 5 times at once, and then once a minute.
        password:
          type:
          - string
          - 'null'
          format: password
          description: 8 to 256 characters. It revokes your other tokens.
        current_password:
          type:
          - string
          - 'null'
          format: password
          description: Needed to replace a password, but not to set the first.
      additionalProperties: false
    Analysis:
      allOf:
      - $ref: '#/components/schemas/Position'
      - type: object
        required:
        - options
        - start_position
        - ply
        - board
        - moves
        properties:
          options:
            type: object
            description: With the defaults filled in, and a random start fixed.
          start_position:
            type: string
          ply:
            type: integer
            minimum: 0
          board:
            $ref: '#/components/schemas/Board'
          moves:
            type: array
            items:
              $ref: '#/components/schemas/Move'
          result:
            oneOf:
            - $ref: '#/components/schemas/MatchResult'
            - type: 'null'
    AuthFrame:
      type: object
      required:
      - token
      properties:
        token:
          type: string
      additionalProperties: false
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
      description: What an `updated` frame reports.
      x-extensible-enum:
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
    Changed:
      allOf:
      - $ref: '#/components/schemas/LeanPosition'
      - type: object
        required:
        - match_id
        - seq
        - cause
        - ply
        - status
        - offers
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
            oneOf:
            - $ref: '#/components/schemas/Clock'
            - type: 'null'
          rematch_id:
            type:
            - string
            - 'null'
            format: uuid
          seats:
            type:
            - array
            - 'null'
            items:
              $ref: '#/components/schemas/Seat'
          started_at:
            oneOf:
            - $ref: '#/components/schemas/Time'
            - type: 'null'
          ended_at:
            oneOf:
            - $ref: '#/components/schemas/Time'
            - type: 'null'
          result:
            oneOf:
            - $ref: '#/components/schemas/MatchResult'
            - type: 'null'
          aborted:
            oneOf:
            - $ref: '#/components/schemas/Aborted'
            - type: 'null'
      description: Any change that is not a move. Its fields replace the match's own, and one that is absent has not changed.
    Channel:
      type: string
      description: '`players` is for the seated players alone; `spectators` is public.'
      x-extensible-enum:
      - players
      - spectators
    ChatFrame:
      allOf:
      - $ref: '#/components/schemas/ChatMessage'
      - type: object
        required:
        - match_id
        properties:
          match_id:
            type: string
            format: uuid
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
    ChatMode:
      type: string
      description: Which chat channels are open.
      enum:
      - all
      - players
      - 'off'
    ClaimFrame:
      type: object
      required:
      - match_id
      - kind
      properties:
        match_id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/ClaimKind'
      additionalProperties: false
    ClaimKind:
      type: string
      enum:
      - win
      - draw
    ClientFrame:
      oneOf:
      - allOf:
        - $ref: '#/components/schemas/AuthFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - auth
      - allOf:
        - $ref: '#/components/schemas/WatchFrame'
          description: Answered with a `snapshot`, and then every event.
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - watch
        description: Answered with a `snapshot`, and then every event.
      - allOf:
        - $ref: '#/components/schemas/MatchFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - unwatch
      - allOf:
        - $ref: '#/components/schemas/MoveFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - move
      - allOf:
        - $ref: '#/components/schemas/SayFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - chat
      - allOf:
        - $ref: '#/components/schemas/MatchFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - resign
      - allOf:
        - $ref: '#/components/schemas/MatchFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - abort
      - allOf:
        - $ref: '#/components/schemas/OfferFrame'
          description: Offers, or accepts.
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - offer
        description: Offers, or accepts.
      - allOf:
        - $ref: '#/components/schemas/OfferFrame'
          description: Declines, or withdraws.
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - decline
        description: Declines, or withdraws.
      - allOf:
        - $ref: '#/components/schemas/ClaimFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - claim
      - type: object
        description: Answered with a `lobby` frame, and then one after each change.
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - watch_lobby
      - type: object
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - unwatch_lobby
      - type: object
        description: For browsers, which cannot send protocol pings.
        required:
        - type
        properties:
          type:
            type: string
            enum:
            - ping
      description: One text frame from a client. Any of them may carry an `id`, a string or a number.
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
          type:
          - array
          - 'null'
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
          type:
          - integer
          - 'null'
          format: int64
          description: 'Present before a real-time match''s clocks start: how long the seat to move has left for its first move.'
    ClockSettings:
      type: object
      required:
      - initial_ms
      properties:
        initial_ms:
          type: integer
          format: int64
          description: From a second to 30 days. Up to three hours, the match is real-time.
          example: 180000
        increment_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'Added after each move: up to a day, and 0 by default.'
          example: 2000
      additionalProperties: false
    Enrolment:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: Without it, one is made up.
          example: alice
        password:
          type:
          - string
          - 'null'
          format: password
          description: 8 to 256 characters.
        bot:
          type:
          - boolean
          - 'null'
          description: Marks a program's account.
      additionalProperties: false
    ErrorCode:
      type: string
      description: Why a request was refused, for programs to act on.
      x-extensible-enum:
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
      - rate_limited
      - unavailable
    Game:
      type: object
      required:
      - game
      - sides
      - options
      - defaults
      properties:
        game:
          type: string
        sides:
          type: array
          items:
            type: string
          description: In seat order, under the default options.
        options:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/GameOption'
          propertyNames:
            type: string
        defaults:
          type: object
    GameOption:
      type: object
      required:
      - type
      - description
      properties:
        type:
          type: string
          description: '`integer`, `string`, `array` or `object`.'
        description:
          type: string
        minimum:
          type:
          - integer
          - 'null'
          format: int64
        maximum:
          type:
          - integer
          - 'null'
          format: int64
        values:
          type:
          - array
          - 'null'
          items:
            type: string
          description: What the string, or each item of the array, may be.
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
    IssuedToken:
      allOf:
      - $ref: '#/components/schemas/Token'
      - type: object
        required:
        - token
        properties:
          token:
            type: string
            description: 'Shown only once: the server keeps just its hash.'
    LeaderboardItem:
      type: object
      required:
      - rank
      - player
      - rating
      - games
      - provisional
      properties:
        rank:
          type: integer
          format: int32
          description: The place in the table, from 1. Equal ratings take consecutive places, in a fixed order.
          minimum: 0
        player:
          $ref: '#/components/schemas/RankedPlayer'
        rating:
          type: integer
          format: int32
        games:
          type: integer
          format: int32
          minimum: 0
        provisional:
          type: boolean
    LeanFrame:
      oneOf:
      - allOf:
        - $ref: '#/components/schemas/Played'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - played
      - allOf:
        - $ref: '#/components/schemas/Changed'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - changed
      description: What a socket in lean mode gets in place of `moved` and `updated`.
    LeanPosition:
      type: object
      description: Each field is sent only if it was asked for.
      properties:
        position:
          type:
          - string
          - 'null'
        legal_moves:
          type:
          - array
          - 'null'
          items:
            type: string
        in_check:
          type:
          - boolean
          - 'null'
    Lobby:
      type: object
      description: A part is absent from a frame if it has not changed.
      properties:
        open:
          oneOf:
          - $ref: '#/components/schemas/OpenMatches'
          - type: 'null'
        live:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/MatchItem'
          description: The newest matches in progress.
        queues:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/Queue'
          description: The settings for which most people are waiting.
        online:
          oneOf:
          - $ref: '#/components/schemas/OnlinePlayers'
          - type: 'null'
    Match:
      allOf:
      - $ref: '#/components/schemas/MatchItem'
      - $ref: '#/components/schemas/Position'
      - type: object
        required:
        - seq
        - ply
        - start_position
        - board
        - moves
        - offers
        properties:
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
    MatchFrame:
      type: object
      required:
      - match_id
      properties:
        match_id:
          type: string
          format: uuid
      additionalProperties: false
    MatchItem:
      type: object
      description: 'A match in a list: everything but the play itself.'
      required:
      - id
      - game
      - options
      - rated
      - visibility
      - status
      - created_at
      - seats
      properties:
        id:
          type: string
          format: uuid
        game:
          type: string
        options:
          type: object
          description: With the defaults filled in; they can be sent again.
        rated:
          type: boolean
        visibility:
          $ref: '#/components/schemas/Visibility'
        tag:
          type:
          - string
          - 'null'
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
      - reason
      - scores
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
    MoveFrame:
      type: object
      required:
      - match_id
      - move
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
      additionalProperties: false
    MoveList:
      type: array
      items:
        type: string
      description: Moves in order. Each may also be an object with a `move`, as a Match lists them.
    MoveText:
      type: string
      description: A move. A whole number is read too, for columns.
      example: e2e4
    Moved:
      allOf:
      - $ref: '#/components/schemas/Move'
      - $ref: '#/components/schemas/Position'
      - type: object
        required:
        - match_id
        - seq
        - ply
        - offers
        properties:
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
    NewMatch:
      type: object
      required:
      - game
      properties:
        game:
          type: string
        options:
          type:
          - object
          - 'null'
          description: The game's own options.
        moves:
          oneOf:
          - $ref: '#/components/schemas/MoveList'
            description: Moves already played, to continue an earlier game.
          - type: 'null'
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockSettings'
            description: Absent for an untimed match.
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
          description: False by default. It needs two seats, and the default options or a named variant.
        visibility:
          oneOf:
          - $ref: '#/components/schemas/Visibility'
          - type: 'null'
        seat:
          description: 'The creator''s seat: a number (0 by default), or "random".'
        invite:
          type:
          - string
          - 'null'
          description: The id or name of a player to keep a seat for.
        bot_level:
          type:
          - integer
          - 'null'
          format: int32
          description: 'From 1 to 5: fills the other seats with built-in bots.'
          minimum: 0
        wait_for_players:
          type:
          - boolean
          - 'null'
          description: With every seat taken, start only once each player is watching or polling the match. False by default.
      additionalProperties: false
      example:
        game: chess
    NewMessage:
      type: object
      required:
      - text
      properties:
        text:
          type: string
          description: 1 to 500 characters.
          example: Good luck!
      additionalProperties: false
    NewMove:
      type: object
      required:
      - move
      properties:
        move:
          $ref: '#/components/schemas/MoveText'
        ply:
          type:
          - integer
          - 'null'
          format: int32
          description: The number of moves that you have seen. With it, a move is safe to send twice.
          minimum: 0
      additionalProperties: false
    NewRating:
      type: object
      required:
      - rating
      properties:
        rating:
          type: integer
          format: int32
          example: 1500
          maximum: 10000
          minimum: 0
      additionalProperties: false
    NewTicket:
      type: object
      required:
      - game
      properties:
        game:
          type: string
        options:
          type:
          - object
          - 'null'
          description: The game's own options.
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockSettings'
            description: Absent for an untimed match.
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
          description: True by default, where the settings allow.
      additionalProperties: false
      example:
        game: chess
    OfferFrame:
      type: object
      required:
      - match_id
      - kind
      properties:
        match_id:
          type: string
          format: uuid
        kind:
          $ref: '#/components/schemas/OfferKind'
      additionalProperties: false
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
    OrganisedMatch:
      type: object
      required:
      - players
      - game
      properties:
        players:
          type: array
          items:
            type: string
          description: An id or a name for each seat, in order.
        tag:
          type:
          - string
          - 'null'
          description: Up to 100 characters, to find the match by.
        game:
          type: string
        options:
          type:
          - object
          - 'null'
        moves:
          oneOf:
          - $ref: '#/components/schemas/MoveList'
          - type: 'null'
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockSettings'
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
        visibility:
          oneOf:
          - $ref: '#/components/schemas/Visibility'
          - type: 'null'
      additionalProperties: false
      example:
        game: chess
        players:
        - alice
        - bob
        tag: round-1
    Page_ChatFrame:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/ChatMessage'
            - type: object
              required:
              - match_id
              properties:
                match_id:
                  type: string
                  format: uuid
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_ChatMessage:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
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
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Game:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            type: object
            required:
            - game
            - sides
            - options
            - defaults
            properties:
              game:
                type: string
              sides:
                type: array
                items:
                  type: string
                description: In seat order, under the default options.
              options:
                type: object
                additionalProperties:
                  $ref: '#/components/schemas/GameOption'
                propertyNames:
                  type: string
              defaults:
                type: object
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_LeaderboardItem:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            type: object
            required:
            - rank
            - player
            - rating
            - games
            - provisional
            properties:
              rank:
                type: integer
                format: int32
                description: The place in the table, from 1. Equal ratings take consecutive places, in a fixed order.
                minimum: 0
              player:
                $ref: '#/components/schemas/RankedPlayer'
              rating:
                type: integer
                format: int32
              games:
                type: integer
                format: int32
                minimum: 0
              provisional:
                type: boolean
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Match:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/MatchItem'
            - $ref: '#/components/schemas/Position'
            - type: object
              required:
              - seq
              - ply
              - start_position
              - board
              - moves
              - offers
              properties:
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
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_MatchItem:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            type: object
            description: 'A match in a list: everything but the play itself.'
            required:
            - id
            - game
            - options
            - rated
            - visibility
            - status
            - created_at
            - seats
            properties:
              id:
                type: string
                format: uuid
              game:
                type: string
              options:
                type: object
                description: With the defaults filled in; they can be sent again.
              rated:
                type: boolean
              visibility:
                $ref: '#/components/schemas/Visibility'
              tag:
                type:
                - string
                - 'null'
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
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_PrivatePlayer:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            allOf:
            - $ref: '#/components/schemas/Player'
            - type: object
              required:
              - has_password
              - muted
              - banned
              properties:
                has_password:
                  type: boolean
                muted:
                  type: boolean
                banned:
                  type: boolean
            description: A player, with what only they and the admin may know.
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_RatingHistoryItem:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            type: object
            required:
            - match_id
            - rating
            - at
            properties:
              match_id:
                type: string
                format: uuid
              rating:
                type: integer
                format: int64
                description: After that match.
              at:
                $ref: '#/components/schemas/Time'
              unlisted:
                type:
                - boolean
                - 'null'
                description: Present, and true, for an unlisted match, which should not be linked to for strangers.
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Token:
      type: object
      required:
      - items
      properties:
        items:
          type: array
          items:
            type: object
            required:
            - id
            - created_at
            - current
            properties:
              id:
                type: string
                format: uuid
                description: Names the token, and cannot be used in its place.
              created_at:
                $ref: '#/components/schemas/Time'
              label:
                type:
                - string
                - 'null'
                description: Null for a token that signing up or in gave; empty for one that was issued without a label.
              current:
                type: boolean
                description: Whether this request was made with it.
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    PgnFile:
      type: object
      required:
      - encoding
      - has_bad_bytes
      - games
      properties:
        encoding:
          type: string
          description: What the file was read as.
          example: UTF-8
        has_bad_bytes:
          type: boolean
          description: Some bytes were not text in that encoding, and each became U+FFFD.
        games:
          type: array
          items:
            $ref: '#/components/schemas/PgnGame'
    PgnGame:
      oneOf:
      - type: object
        required:
        - tags
        - options
        - moves
        - position
        properties:
          tags:
            type: object
            additionalProperties:
              type: string
            propertyNames:
              type: string
          options:
            type: object
            description: Send them, with some of the moves, to make a match that continues this game.
          moves:
            type: array
            items:
              $ref: '#/components/schemas/Move'
            description: The main line.
          position:
            type: string
            description: After the last move.
      - type: object
        required:
        - tags
        - error
        - line
        - moves
        properties:
          tags:
            type: object
            additionalProperties:
              type: string
            propertyNames:
              type: string
          error:
            type: string
            description: Names the move and the line.
          line:
            type: integer
            description: In the file, from 1.
            minimum: 0
          moves:
            type: array
            items:
              $ref: '#/components/schemas/Move'
            description: The main line, as far as the fault.
          options:
            type:
            - object
            - 'null'
            description: Null if not even the first position could be set up.
    Played:
      allOf:
      - $ref: '#/components/schemas/LeanPosition'
      - type: object
        required:
        - match_id
        - seq
        - ply
        - seat
        - move
        properties:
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
            type:
            - string
            - 'null'
            description: If asked for.
          captured:
            type:
            - string
            - 'null'
            description: If asked for, and there was a capture.
          clock:
            oneOf:
            - $ref: '#/components/schemas/Clock'
              description: Absent if the match is untimed.
            - type: 'null'
          offers:
            oneOf:
            - $ref: '#/components/schemas/Offers'
              description: Absent if no offer stands.
            - type: 'null'
          result:
            oneOf:
            - $ref: '#/components/schemas/MatchResult'
              description: Present if the move ended the game.
            - type: 'null'
      description: A move.
    Player:
      type: object
      required:
      - id
      - name
      - bot
      - ratings
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        bot:
          type: boolean
          description: A program's account.
        ratings:
          type: object
          description: By game, and by variant (`chess/chess960`) once played.
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          propertyNames:
            type: string
    PlayerChange:
      type: object
      properties:
        banned:
          type:
          - boolean
          - 'null'
          description: A ban revokes every token, refuses sign-in, leaves the queues and forfeits unfinished games.
        muted:
          type:
          - boolean
          - 'null'
          description: A muted player cannot chat.
        name:
          type:
          - string
          - 'null'
        password:
          type:
          - string
          - 'null'
          format: password
          description: Revokes every token.
      additionalProperties: false
    PlayerNow:
      allOf:
      - $ref: '#/components/schemas/Player'
      - type: object
        required:
        - online
        properties:
          online:
            type: boolean
            description: They have a socket or a stream open.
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
    Position:
      type: object
      description: The part of a match that the rules decide.
      required:
      - position
      - legal_moves
      - in_check
      properties:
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
    PrivatePlayer:
      allOf:
      - $ref: '#/components/schemas/Player'
      - type: object
        required:
        - has_password
        - muted
        - banned
        properties:
          has_password:
            type: boolean
          muted:
            type: boolean
          banned:
            type: boolean
      description: A player, with what only they and the admin may know.
    Problem:
      type: object
      description: An error, as in RFC 9457. A 4xx changes nothing; a 503 leaves the outcome unknown.
      required:
      - type
      - title
      - status
      - code
      - detail
      properties:
        type:
          type: string
          description: 'Always `about:blank`: `code` says more.'
        title:
          type: string
        status:
          type: integer
          format: int32
          minimum: 0
        code:
          $ref: '#/components/schemas/ErrorCode'
        detail:
          type: string
          description: The cause, in words for a person.
    ProgramFault:
      type: string
      description: How a program failed, as whatever runs it reports.
      enum:
      - crashed
      - timed_out
      - illegal_move
    Question:
      type: object
      properties:
        options:
          type:
          - object
          - 'null'
          description: The game's own options. A start that is already finished is allowed.
        moves:
          oneOf:
          - $ref: '#/components/schemas/MoveList'
          - type: 'null'
      additionalProperties: false
      example:
        moves:
        - e4
        - e5
    Queue:
      type: object
      required:
      - game
      - options
      - rated
      - waiting
      properties:
        game:
          type: string
        options:
          type: object
        clock:
          oneOf:
          - $ref: '#/components/schemas/Clock'
          - type: 'null'
        rated:
          type: boolean
        waiting:
          type: integer
          minimum: 0
    RankedPlayer:
      type: object
      required:
      - id
      - name
      - bot
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        bot:
          type: boolean
    Rating:
      type: object
      required:
      - rating
      - games
      - wins
      - losses
      - draws
      - provisional
      properties:
        rating:
          type: integer
          format: int32
        games:
          type: integer
          format: int32
          minimum: 0
        wins:
          type: integer
          format: int32
          minimum: 0
        losses:
          type: integer
          format: int32
          minimum: 0
        draws:
          type: integer
          format: int32
          minimum: 0
        provisional:
          type: boolean
          description: Too few recent games for the rating to be trusted.
    RatingHistoryItem:
      type: object
      required:
      - match_id
      - rating
      - at
      properties:
        match_id:
          type: string
          format: uuid
        rating:
          type: integer
          format: int64
          description: After that match.
        at:
          $ref: '#/components/schemas/Time'
        unlisted:
          type:
          - boolean
          - 'null'
          description: Present, and true, for an unlisted match, which should not be linked to for strangers.
    RatingSpan:
      type: object
      description: Over a rating's whole life, with its start and any rating that an admin set.
      required:
      - start
      - lowest
      - highest
      properties:
        start:
          type: integer
          format: int64
          description: Before the first game.
        lowest:
          type: integer
          format: int64
        highest:
          type: integer
          format: int64
    Reason:
      type: string
      description: What decided a match.
      x-extensible-enum:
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
    Registration:
      type: string
      description: Who may sign up.
      enum:
      - open
      - code
      - closed
    RequestId:
      oneOf:
      - type: number
        format: double
      - type: string
      description: Chosen by the client, and sent back in the one answer to its frame.
    Resignation:
      type: object
      properties:
        cause:
          oneOf:
          - $ref: '#/components/schemas/ProgramFault'
            description: 'For whatever runs a program: how that failed. It becomes the result''s `cause`.'
          - type: 'null'
      additionalProperties: false
    ResultCause:
      type: string
      description: Why a seat forfeited or resigned, where that was not its player's choice.
      x-extensible-enum:
      - no_first_move
      - banned
      - deleted
      - crashed
      - timed_out
      - illegal_move
    Revocation:
      type: string
      description: Why a token stopped working.
      x-extensible-enum:
      - signed_out
      - revoked
      - displaced
      - password_changed
      - password_reset
      - banned
      - deleted
    SayFrame:
      type: object
      required:
      - match_id
      - text
      properties:
        match_id:
          type: string
          format: uuid
        text:
          type: string
      additionalProperties: false
    Seat:
      type: object
      required:
      - seat
      - side
      - connected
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
          type:
          - integer
          - 'null'
          format: int32
          description: Only for a built-in bot, which has no account and no real rating.
          minimum: 0
        rating:
          type: integer
          format: int32
          description: Before this match.
    ServerFrame:
      oneOf:
      - type: object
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
      - type: object
        description: A frame was refused; `id` is null if it had none.
        required:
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
      - type: object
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
            type:
            - array
            - 'null'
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
      - allOf:
        - $ref: '#/components/schemas/Moved'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - moved
      - type: object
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
      - allOf:
        - $ref: '#/components/schemas/ChatFrame'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - chat
      - type: object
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
      - type: object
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
      - type: object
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
      - allOf:
        - $ref: '#/components/schemas/Lobby'
          description: 'For a socket that watches the lobby: every part at first, and then those that change, at most once a second.'
        - type: object
          required:
          - type
          properties:
            type:
              type: string
              enum:
              - lobby
        description: 'For a socket that watches the lobby: every part at first, and then those that change, at most once a second.'
      - type: object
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
            type:
            - array
            - 'null'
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
      description: One text frame from the server. Ignore types that you do not know.
    ServerInfo:
      type: object
      required:
      - version
      - registration
      - chat
      - private
      - rating_system
      - limits
      properties:
        version:
          type: string
        registration:
          $ref: '#/components/schemas/Registration'
        chat:
          $ref: '#/components/schemas/ChatMode'
        private:
          type: boolean
          description: Reading and watching need a token too.
        rating_system:
          type: string
          example: glicko2
        limits:
          $ref: '#/components/schemas/ServerLimits'
    ServerLimits:
      type: object
      description: The most that the server takes of each thing, unless the name says `min`.
      required:
      - body_bytes
      - pgn_bytes
      - frame_bytes
      - name_chars
      - password_min_chars
      - password_chars
      - chat_chars
      - chat_messages_per_channel
      - moves_per_match
      - tickets_per_player
      - tokens_per_player
      - watches_per_socket
      - connections
      - read_timeout_ms
      - away_ms
      - rate_limits
      - matches_per_player
      - sockets_per_player
      - rooms
      - bot_games
      - connections_per_address
      - sockets_and_polls_per_address
      - requests_per_second
      - commands_per_second
      - reads_per_second
      - chat_messages_per_10_seconds
      - invitations_per_minute
      - failed_sign_ins_per_minute
      - new_players_at_once
      - bot_games_per_player
      - bot_games_per_address
      - address_requests_per_second
      properties:
        body_bytes:
          type: integer
          minimum: 0
        pgn_bytes:
          type: integer
          minimum: 0
        frame_bytes:
          type: integer
          minimum: 0
        name_chars:
          type: integer
          minimum: 0
        password_min_chars:
          type: integer
          minimum: 0
        password_chars:
          type: integer
          minimum: 0
        chat_chars:
          type: integer
          minimum: 0
        chat_messages_per_channel:
          type: integer
          format: int32
          minimum: 0
        moves_per_match:
          type: integer
          minimum: 0
        tickets_per_player:
          type: integer
          minimum: 0
        tokens_per_player:
          type: integer
          format: int32
          minimum: 0
        watches_per_socket:
          type: integer
          minimum: 0
        connections:
          type: integer
          format: int32
          minimum: 0
        read_timeout_ms:
          type: integer
          format: int64
          minimum: 0
        away_ms:
          type: integer
          format: int64
          description: For a player to be absent from a real-time match, before a win can be claimed.
        rate_limits:
          type: boolean
          description: When false, neither the rates nor the limits on an address apply.
        matches_per_player:
          type: integer
          format: int32
          minimum: 0
        sockets_per_player:
          type: integer
          format: int32
          minimum: 0
        rooms:
          type: integer
          format: int32
          minimum: 0
        bot_games:
          type: integer
          format: int32
          minimum: 0
        connections_per_address:
          type: integer
          format: int32
          minimum: 0
        sockets_and_polls_per_address:
          type: integer
          format: int32
          minimum: 0
        requests_per_second:
          type: integer
          format: int32
          minimum: 0
        commands_per_second:
          type: integer
          format: int32
          minimum: 0
        reads_per_second:
          type: integer
          format: int32
          minimum: 0
        chat_messages_per_10_seconds:
          type: integer
          format: int32
          minimum: 0
        invitations_per_minute:
          type: integer
          format: int32
          minimum: 0
        failed_sign_ins_per_minute:
          type: integer
          format: int32
          minimum: 0
        new_players_at_once:
          type: integer
          format: int32
          minimum: 0
        bot_games_per_player:
          type: integer
          format: int32
          minimum: 0
        bot_games_per_address:
          type: integer
          format: int32
          minimum: 0
        address_requests_per_second:
          type: integer
          format: int32
          description: Past this, the requests of an address wait. Each 4 KiB counts as one more.
          minimum: 0
    Session:
      type: object
      required:
      - player
      - token
      properties:
        player:
          $ref: '#/components/schemas/PrivatePlayer'
        token:
          type: string
          description: 'Shown only once: the server keeps just its hash.'
    SignIn:
      type: object
      required:
      - name
      - password
      properties:
        name:
          type: string
          example: alice
        password:
          type: string
          format: password
      additionalProperties: false
    SignOutReason:
      type: object
      properties:
        reason:
          oneOf:
          - $ref: '#/components/schemas/Revocation'
            description: Null if the token still works, or is unknown.
          - type: 'null'
    SignUp:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
          description: 1 to 32 characters in any script. Without it, one is made up.
          example: alice
        password:
          type:
          - string
          - 'null'
          format: password
          description: 8 to 256 characters. Without one, the token is the only way into the account.
        bot:
          type:
          - boolean
          - 'null'
          description: Marks a program's account.
        code:
          type:
          - string
          - 'null'
          description: The registration code, on a server that asks for one.
      additionalProperties: false
    Status:
      type: string
      x-extensible-enum:
      - waiting
      - in_progress
      - completed
      - aborted
    Ticket:
      type: object
      required:
      - id
      - status
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/TicketStatus'
        match_id:
          type:
          - string
          - 'null'
          format: uuid
          description: Null until the ticket is matched.
    TicketStatus:
      type: string
      x-extensible-enum:
      - waiting
      - matched
      - cancelled
    Time:
      type: string
      format: date-time
      description: A moment in RFC 3339, UTC.
    Token:
      type: object
      required:
      - id
      - created_at
      - current
      properties:
        id:
          type: string
          format: uuid
          description: Names the token, and cannot be used in its place.
        created_at:
          $ref: '#/components/schemas/Time'
        label:
          type:
          - string
          - 'null'
          description: Null for a token that signing up or in gave; empty for one that was issued without a label.
        current:
          type: boolean
          description: Whether this request was made with it.
    TokenRequest:
      type: object
      properties:
        label:
          type:
          - string
          - 'null'
          description: Up to 60 characters, to tell it from the others.
      additionalProperties: false
    Visibility:
      type: string
      description: 'Who finds a match in lists: everyone, or only its players.'
      x-extensible-enum:
      - public
      - unlisted
    WatchFrame:
      type: object
      required:
      - match_id
      properties:
        match_id:
          type: string
          format: uuid
        passive:
          type:
          - boolean
          - 'null'
          description: Follows the match as a stranger would, and counts neither as being at the board nor as a spectator.
      additionalProperties: false
  responses:
    Problem:
      description: A refusal, with a stable `code`
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    admin:
      type: http
      scheme: bearer
      description: The server's --admin-token
    metrics:
      type: http
      scheme: bearer
      description: The server's --metrics-token
    player:
      type: http
      scheme: bearer
      description: A player's token
