openapi: 3.1.0
info:
  title: Boardhall
  description: Chess, Connect Four and tic-tac-toe over HTTP and WebSocket. A success reply, and any event, means that the change is already on disk. Bodies are JSON whatever their `Content-Type`; `null` means absent, and an unknown field is refused. Ignore fields, frame types and enumeration values that you do not know.
  license:
    name: MIT OR Apache-2.0
    identifier: MIT OR Apache-2.0
  version: 0.2.0
paths:
  /api/v1/admin/addresses:
    get:
      tags:
      - Admin
      summary: List the addresses at which other devices can reach the server
      description: It is `--public-url` if that is set, and otherwise those of the networks on which the server listens.
      operationId: list_addresses
      responses:
        '200':
          description: The URLs; none if only the server's own machine can reach it
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_String'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
  /api/v1/admin/audit:
    get:
      tags:
      - Admin
      summary: List what organisers and admins have done, newest first
      description: It has every change that they made and every export of theirs, for a year.
      operationId: list_audit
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
          description: A page of the log
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_AuditItem'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/backup:
    get:
      tags:
      - Admin
      summary: Download a backup
      description: It is the whole SQLite database at one moment, with every secret in it. On PostgreSQL this is `not_allowed`.
      operationId: download_backup
      responses:
        '200':
          description: The database
          content:
            application/octet-stream: {}
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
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
      - organiser: []
      - admin: []
  /api/v1/admin/events:
    get:
      tags:
      - Events
      summary: List events, oldest first
      description: |-
        A reader that follows the cursor sees every event exactly once, in one order, on any node. A cursor from before the
        oldest event that is kept is `gone`.
      operationId: list_events
      parameters:
      - name: cursor
        in: query
        description: The `next_cursor` of the page before. Without it, the feed starts at the oldest event that is kept.
        required: false
        schema:
          type: string
      - name: types
        in: query
        description: Only these types, with commas between.
        required: false
        schema:
          type: string
        example: match.ended
      - name: wait
        in: query
        description: If there is no event yet, the longest wait for one, in seconds, up to 50.
        required: false
        schema:
          type: number
          format: double
          minimum: 0
      - name: limit
        in: query
        description: 50 by default, and at most 200.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: A page of events
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/EventPage'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/groups:
    get:
      tags:
      - Admin
      summary: List groups, by name
      description: A group exists while a player is in it. Letter case does not tell two apart.
      operationId: list_groups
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
          description: A page of groups
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Group'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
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
          description: The match, in progress unless it waits for its players
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Match'
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
  /api/v1/admin/matches.csv:
    get:
      tags:
      - Admin
      summary: Get the results of a period as CSV, oldest first
      description: These are the matches that a ladder counts, unlisted ones too.
      operationId: export_results
      parameters:
      - name: game
        in: query
        description: '`chess` by default.'
        required: false
        schema:
          type: string
      - name: since
        in: query
        description: A day such as `2026-09-01`, which starts at midnight UTC, or a time in RFC 3339.
        required: false
        schema:
          type: string
      - name: until
        in: query
        description: A day, which is included, or a time, which is not.
        required: false
        schema:
          type: string
      - name: group
        in: query
        description: Only matches that a member of this group played.
        required: false
        schema:
          type: string
      - name: rated
        in: query
        description: Only rated matches, or only casual ones.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: The table
          content:
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
  /api/v1/admin/matches.pgn:
    get:
      tags:
      - Admin
      summary: Get a period's games of chess as PGN, oldest first
      operationId: export_games
      parameters:
      - name: game
        in: query
        description: '`chess` by default.'
        required: false
        schema:
          type: string
      - name: since
        in: query
        description: A day such as `2026-09-01`, which starts at midnight UTC, or a time in RFC 3339.
        required: false
        schema:
          type: string
      - name: until
        in: query
        description: A day, which is included, or a time, which is not.
        required: false
        schema:
          type: string
      - name: group
        in: query
        description: Only matches that a member of this group played.
        required: false
        schema:
          type: string
      - name: rated
        in: query
        description: Only rated matches, or only casual ones.
        required: false
        schema:
          type: boolean
      responses:
        '200':
          description: The games
          content:
            application/x-chess-pgn:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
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
      - organiser: []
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
      - organiser: []
      - admin: []
  /api/v1/admin/matches/{id}/void:
    post:
      tags:
      - Admin
      summary: Void a match's result
      description: |-
        Its rating changes and counts are taken back, and it leaves the ladders. Later games are not rated again, and a
        tournament keeps the result until its organiser corrects it. It cannot be undone.
      operationId: void_match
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
      - organiser: []
      - admin: []
  /api/v1/admin/passwords:
    post:
      tags:
      - Admin
      summary: Give a player or a group new, memorable passwords
      description: It revokes their tokens.
      operationId: reset_passwords
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PasswordReset'
        required: true
      responses:
        '200':
          description: The players, and their passwords
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Slips'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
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
        description: The start of a name, or of a word of a real name, in any letter case.
        required: false
        schema:
          type: string
      - name: group
        in: query
        required: false
        schema:
          type: string
      - name: role
        in: query
        required: false
        schema:
          type: string
          description: What a player may do to the club.
          enum:
          - player
          - organiser
          - admin
      - name: external_id
        in: query
        description: Finds the one player who has this id in your app. It is for admins alone.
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
      - organiser: []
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
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
  /api/v1/admin/players.csv:
    get:
      tags:
      - Admin
      summary: Get the players and their ratings as CSV, newest first
      operationId: export_players
      parameters:
      - name: group
        in: query
        description: Only the members of this group.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: The table
          content:
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
  /api/v1/admin/players/import:
    post:
      tags:
      - Admin
      summary: Make managed players from a class list
      description: |-
        The body is a table of up to 500 players, as a spreadsheet saves or copies it, under any media type. Its header
        has `name`, and may have `password`, `group`, `real name` (or `first name` and `last name`) and `rating`. A player
        with no password gets a memorable one. If any row has a fault, nobody is made, and the `detail` has a line for each,
        starting `row N:`.
      operationId: import_players
      parameters:
      - name: game
        in: query
        description: Whose rating the `rating` column is; `chess` by default.
        required: false
        schema:
          type: string
      - name: dry_run
        in: query
        description: Checks the list, and makes no account.
        required: false
        schema:
          type: boolean
      - name: make_names
        in: query
        description: For a list with real names and no `name` column, makes names such as `AdaL` from them.
        required: false
        schema:
          type: boolean
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
        required: true
      responses:
        '200':
          description: The players, and their passwords
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Slips'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
  /api/v1/admin/players/{player}:
    patch:
      tags:
      - Admin
      summary: Change a player's account
      description: All of it happens, or none. A revoked token's sockets close with 1008. An organiser can change only plain players.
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
      - organiser: []
      - admin: []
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
      - organiser: []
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
      - organiser: []
      - admin: []
  /api/v1/admin/reports:
    get:
      tags:
      - Admin
      summary: List reports with their evidence, newest first
      description: A page also ends once it holds 500 messages. An organiser is not shown the reports about themselves.
      operationId: list_reports
      parameters:
      - name: status
        in: query
        required: false
        schema:
          type: string
          enum:
          - open
          - closed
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
          description: A page of reports
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Report'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
  /api/v1/admin/reports/{id}:
    patch:
      tags:
      - Admin
      summary: Close a report, or open it again
      description: It is deleted, with its evidence, 90 days after it is closed.
      operationId: change_report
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
              $ref: '#/components/schemas/ReportChange'
        required: true
      responses:
        '200':
          description: The report
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Report'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - organiser: []
      - admin: []
  /api/v1/admin/sessions:
    post:
      tags:
      - Admin
      summary: Sign in one of your own users
      description: The first call for an `external_id` makes a managed player, and every later one gives that player a new token.
      operationId: open_external_session
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ExternalSession'
        required: true
      responses:
        '201':
          description: The player, and a new token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
  /api/v1/admin/settings:
    get:
      tags:
      - Admin
      summary: Get the club's settings
      operationId: get_settings
      responses:
        '200':
          description: The settings in force
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
    patch:
      tags:
      - Admin
      summary: Change the club's settings
      description: They hold at once, on every node. Changing one that a flag gives is `not_allowed`.
      operationId: change_settings
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ClubChange'
        required: true
      responses:
        '200':
          description: The settings in force
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Settings'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/webhooks:
    post:
      tags:
      - Events
      summary: Make a webhook
      description: |-
        Each later event is posted to the URL at least once, signed as Standard Webhooks has it. Only a 2xx reply succeeds,
        410 disables the hook, and anything else is tried again for three days. There can be 20 hooks.
      operationId: create_webhook
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewWebhook'
        required: true
      responses:
        '201':
          description: The hook, and its secret
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CreatedWebhook'
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
    get:
      tags:
      - Events
      summary: List webhooks, newest first
      operationId: list_webhooks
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
          description: A page of hooks
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Webhook'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/webhooks/{id}:
    get:
      tags:
      - Events
      summary: Get a webhook
      operationId: get_webhook
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The hook
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
    delete:
      tags:
      - Events
      summary: Delete a webhook
      description: Its pending deliveries are dropped.
      operationId: delete_webhook
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '204':
          description: The hook is gone
        default:
          $ref: '#/components/responses/Problem'
      security:
      - admin: []
  /api/v1/admin/webhooks/{id}/deliveries:
    get:
      tags:
      - Events
      summary: List a webhook's deliveries, newest first
      operationId: list_deliveries
      parameters:
      - name: id
        in: path
        required: true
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
          description: A page of deliveries
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Delivery'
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
  /api/v1/games/{game}/evaluation:
    post:
      tags:
      - Reviews
      summary: Evaluate a position
      description: Nothing is stored. It is `not_allowed` while you are playing a rated match of this game.
      operationId: evaluate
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
          description: How the last position stands
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Evaluation'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/ladders/{game}:
    get:
      tags:
      - Players
      summary: List a game's players by the points that they won in a period
      description: |-
        A win is 1 point and a draw a half, in any variant. Void matches, no-shows, games against the computer and
        games on real boards do not count.
      operationId: get_ladder
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
        example: chess
      - name: since
        in: query
        description: A day such as `2026-09-01`, which starts at midnight UTC, or a time in RFC 3339.
        required: false
        schema:
          type: string
      - name: until
        in: query
        description: A day, which is included, or a time, which is not.
        required: false
        schema:
          type: string
      - name: group
        in: query
        description: Only the members of this group.
        required: false
        schema:
          type: string
      - name: rated
        in: query
        description: Only rated matches, or only casual ones.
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
                $ref: '#/components/schemas/Page_LadderItem'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/ladders/{game}/standings.csv:
    get:
      tags:
      - Players
      summary: Get a ladder as CSV
      description: It has the first 10,000 lines, whatever the `limit` and the `cursor`.
      operationId: export_ladder
      parameters:
      - name: game
        in: path
        required: true
        schema:
          type: string
        example: chess
      - name: since
        in: query
        description: A day such as `2026-09-01`, which starts at midnight UTC, or a time in RFC 3339.
        required: false
        schema:
          type: string
      - name: until
        in: query
        description: A day, which is included, or a time, which is not.
        required: false
        schema:
          type: string
      - name: group
        in: query
        description: Only the members of this group.
        required: false
        schema:
          type: string
      - name: rated
        in: query
        description: Only rated matches, or only casual ones.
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
          description: The table
          content:
            text/csv:
              schema:
                type: string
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
      - name: group
        in: query
        description: Lists only the members of this group.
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
          description: A page of the table
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_LeaderboardItem'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/matches:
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
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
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
      - $ref: '#/components/parameters/IdempotencyKey'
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
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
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
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Joining'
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
            text/plain:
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
              $ref: '#/components/schemas/Resignation'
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
  /api/v1/matches/{id}/review:
    post:
      tags:
      - Reviews
      summary: Ask for a finished match's review
      description: Asking again starts nothing new, so it is safe to repeat. A full queue is `unavailable`.
      operationId: request_review
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The review, as far as it has got
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
    get:
      tags:
      - Reviews
      summary: Get a match's review, or wait for it
      operationId: get_review
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: wait
        in: query
        description: The longest wait in seconds, up to 50, for the review to be done or to fail.
        required: false
        schema:
          type: number
          format: double
          minimum: 0
      responses:
        '200':
          description: The review, as far as it has got
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Review'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/matches/{id}/review/pgn:
    get:
      tags:
      - Reviews
      summary: Get a reviewed match of chess as annotated PGN
      operationId: export_review
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The game
          content:
            application/x-chess-pgn:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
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
    delete:
      tags:
      - Players
      summary: Delete your account
      description: Unfinished games are resigned, and the name is freed. Your messages are erased, and your matches stay under "Deleted player".
      operationId: delete_me
      responses:
        '204':
          description: The account is gone
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/me/blocks:
    get:
      tags:
      - Players
      summary: List the players whom you block
      operationId: list_blocks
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
          description: A page of players
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_PlayerRef'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/me/blocks/{player}:
    put:
      tags:
      - Players
      summary: Block a player
      description: |-
        Neither of you can then invite the other, join the other's match, agree a rematch, meet in the queue or see the
        other's chat. Tournaments and organisers still pair you. You can block 200 players.
      operationId: block_player
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      responses:
        '204':
          description: They are blocked
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
    delete:
      tags:
      - Players
      summary: Unblock a player
      operationId: unblock_player
      parameters:
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      responses:
        '204':
          description: You do not block them
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
  /api/v1/me/export:
    get:
      tags:
      - Players
      summary: Download your own data
      description: |-
        One object, with your `player` and lists of your `tokens`, `rating_history`, `matches`, `messages`, `tournaments`,
        `blocks` and the `reports` that you have made.
      operationId: export_me
      responses:
        '200':
          description: The data
          content:
            application/json:
              schema:
                type: object
                additionalProperties: true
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
        For a program that plays as you. It can do all that the token in use can, and expires with it. A player who
        already holds 20 tokens is refused with `not_allowed`.
      operationId: issue_token
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
      responses:
        '201':
          description: The new token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/IssuedToken'
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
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
        The file is the body, under any media type, such as `application/x-chess-pgn`. It is read in the `charset` of its
        `Content-Type`, else in the likeliest encoding; a byte order mark overrules both. One bad game does not spoil the
        rest.
      operationId: read_pgn
      requestBody:
        content:
          application/octet-stream:
            schema:
              type: string
              format: binary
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
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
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
            text/plain:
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
  /api/v1/reports:
    post:
      tags:
      - Players
      summary: Report a player to the organisers
      description: The report keeps its own copy of their name and of the match's chat.
      operationId: create_report
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewReport'
        required: true
      responses:
        '201':
          description: The report
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReportItem'
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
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
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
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
  /api/v1/sessions/oidc:
    get:
      tags:
      - Players
      summary: Begin an OpenID Connect sign-in
      description: |-
        This is for the browser client, to whose `/oidc/callback` the issuer returns. An app that has its own sign-in
        sends the ID token to `POST /sessions` instead.
      operationId: begin_oidc
      responses:
        '200':
          description: Where to go, and what to keep meanwhile
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Authorization'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/setup:
    post:
      tags:
      - Players
      summary: Become an admin, with a one-time code
      description: A server that has no admin prints a link when it starts, and `boardhall admin-link` makes one at any time.
      operationId: claim_admin
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/AdminClaim'
        required: true
      responses:
        '200':
          description: The admin, and their token
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Session'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/tournaments:
    post:
      tags:
      - Tournaments
      summary: Make a tournament
      description: It is for organisers, unless the server has `--tournaments members`.
      operationId: create_tournament
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewTournament'
        required: true
      responses:
        '201':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
          headers:
            Idempotent-Replayed:
              description: '`true` if an earlier request with this key made it'
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
      parameters:
      - $ref: '#/components/parameters/IdempotencyKey'
    get:
      tags:
      - Tournaments
      summary: List tournaments, newest first
      operationId: list_tournaments
      parameters:
      - name: status
        in: query
        required: false
        schema:
          type: string
          enum:
          - scheduled
          - running
          - finished
          - cancelled
      - name: player
        in: query
        description: An entrant's id or name.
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
          description: A page of tournaments
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Tournament'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/tournaments/{id}:
    patch:
      tags:
      - Tournaments
      summary: Change a tournament's name, rounds, start or pace
      operationId: change_tournament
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
              $ref: '#/components/schemas/TournamentChange'
        required: true
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
    get:
      tags:
      - Tournaments
      summary: Get a tournament, or wait for it to change
      description: In an arena, this also shows that you are there, if you have no socket open.
      operationId: get_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: after
        in: query
        description: Wait until the tournament's `seq` is past this.
        required: false
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: wait
        in: query
        description: The longest wait in seconds, up to 50. When it runs out, the tournament comes back unchanged.
        required: false
        schema:
          type: number
          format: double
          minimum: 0
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/tournaments/{id}/cancel:
    post:
      tags:
      - Tournaments
      summary: Cancel a tournament
      description: Games in progress are aborted.
      operationId: cancel_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/finish:
    post:
      tags:
      - Tournaments
      summary: End a tournament early, with the standings as they are
      description: Games in progress play on, and do not count.
      operationId: finish_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/join:
    post:
      tags:
      - Tournaments
      summary: Enter a tournament
      description: A Swiss or an arena also takes late entries, and the return of someone who has withdrawn. Entering again changes nothing.
      operationId: join_tournament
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
              $ref: '#/components/schemas/WhichPlayer'
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/pgn:
    get:
      tags:
      - Tournaments
      summary: Get a chess tournament's completed games as PGN
      operationId: export_tournament_pgn
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The games
          content:
            application/x-chess-pgn:
              schema:
                type: string
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/tournaments/{id}/rounds:
    post:
      tags:
      - Tournaments
      summary: Pair the next round now
      description: It is `not_allowed` while a result is missing, or if no legal pairing exists.
      operationId: pair_round
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/rounds/{n}:
    get:
      tags:
      - Tournaments
      summary: Get a round's pairings and results
      operationId: get_round
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: n
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '200':
          description: The round
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
        default:
          $ref: '#/components/responses/Problem'
    delete:
      tags:
      - Tournaments
      summary: Take a round's pairings back
      description: It is for the latest round of a tournament on real boards, while that has no result but forfeits.
      operationId: unpair_round
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: n
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '204':
          description: The round can be paired again
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/rounds/{n}/boards/{board}:
    put:
      tags:
      - Tournaments
      summary: Enter or correct a board's result
      description: A game that is still being played there is aborted. Pairings that have been made stand, and so do ratings.
      operationId: set_outcome
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: n
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: board
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      requestBody:
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewOutcome'
        required: true
      responses:
        '200':
          description: The round
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Round'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
    delete:
      tags:
      - Tournaments
      summary: Clear a result that was entered by mistake
      description: It is for the latest round of a tournament on real boards.
      operationId: clear_outcome
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: n
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: board
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      responses:
        '204':
          description: The board has no result
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/rounds/{n}/byes/{player}:
    put:
      tags:
      - Tournaments
      summary: Give a player a bye in a Swiss, for a round that has not been paired
      operationId: give_bye
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: n
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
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
              $ref: '#/components/schemas/NewBye'
        required: true
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
    delete:
      tags:
      - Tournaments
      summary: Take a bye back
      operationId: take_bye_back
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: n
        in: path
        required: true
        schema:
          type: integer
          format: int32
          minimum: 0
      - name: player
        in: path
        description: An id or a name
        required: true
        schema:
          type: string
      responses:
        '204':
          description: The player will be paired
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/standings:
    get:
      tags:
      - Tournaments
      summary: List a tournament's standings, best first
      description: Before the start, these are its entrants by seed.
      operationId: list_standings
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      - name: player
        in: query
        description: Only the line of the entrant with this id or name.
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
        description: The `next_cursor` of the page before. While games end, a player can move from one page to another.
        required: false
        schema:
          type: string
      responses:
        '200':
          description: A page of the standings
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Page_Standing'
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/tournaments/{id}/standings.csv:
    get:
      tags:
      - Tournaments
      summary: Get a tournament's standings as CSV
      operationId: export_standings
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The table
          content:
            text/csv:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/tournaments/{id}/start:
    post:
      tags:
      - Tournaments
      summary: Start a tournament, and pair its first round
      operationId: start_tournament
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
  /api/v1/tournaments/{id}/trf:
    get:
      tags:
      - Tournaments
      summary: Get a Swiss or a round robin as FIDE's TRF-16
      operationId: export_tournament_trf
      parameters:
      - name: id
        in: path
        required: true
        schema:
          type: string
          format: uuid
      responses:
        '200':
          description: The report
          content:
            text/plain:
              schema:
                type: string
        default:
          $ref: '#/components/responses/Problem'
  /api/v1/tournaments/{id}/withdraw:
    post:
      tags:
      - Tournaments
      summary: Withdraw from a tournament
      description: A game in progress goes on. In an arena this is a pause, and in a round robin or a knockout it forfeits what is left.
      operationId: withdraw_from_tournament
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
              $ref: '#/components/schemas/WhichPlayer'
      responses:
        '200':
          description: The tournament
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Tournament'
        default:
          $ref: '#/components/responses/Problem'
      security:
      - player: []
      - admin: []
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
    AdminClaim:
      type: object
      required:
      - code
      - name
      - password
      properties:
        code:
          type: string
          description: What follows the `#` in the link.
        name:
          type: string
        password:
          type: string
          format: password
          description: 8 to 256 characters.
        existing:
          type:
          - boolean
          - 'null'
          description: If a player has this name already, gives that account the role and the password. Otherwise that is `name_taken`.
      additionalProperties: false
    Analysis:
      type: object
      required:
      - position
      - turn
      - legal_moves
      - in_check
      - options
      - start_position
      - ply
      - board
      - moves
      - result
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
        options:
          type: object
          description: With the defaults filled in, and a random start fixed.
          additionalProperties: true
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
    AuditItem:
      type: object
      required:
      - id
      - at
      - actor
      - action
      - player
      - subject_id
      - detail
      properties:
        id:
          type: string
          format: uuid
        at:
          $ref: '#/components/schemas/Time'
        actor:
          oneOf:
          - $ref: '#/components/schemas/PlayerRef'
            description: Who did it; null for the admin token.
          - type: 'null'
        action:
          type: string
          description: The route's `operationId`.
          example: change_player
        player:
          oneOf:
          - $ref: '#/components/schemas/PlayerRef'
            description: Whom it was done to.
          - type: 'null'
        subject_id:
          type:
          - string
          - 'null'
          format: uuid
          description: The match, tournament, report or webhook that it was done to.
        detail:
          type:
          - string
          - 'null'
          example: 'muted: true'
    AuthFrame:
      type: object
      required:
      - token
      properties:
        token:
          type: string
      additionalProperties: false
    Authorization:
      type: object
      description: The start of a sign-in in a browser.
      required:
      - url
      - state
      - code_verifier
      properties:
        url:
          type: string
          description: Where to send the browser.
        state:
          type: string
          description: Keep it, and go on only if the issuer sends the same back.
        code_verifier:
          type: string
          description: Keep it, and send it with the `code`.
    BestLine:
      type: object
      description: The engine's choice in a position.
      required:
      - best
      - line
      - line_notation
      properties:
        best:
          type:
          - string
          - 'null'
          description: Null if the game is over.
        line:
          type: array
          items:
            type: string
          description: The best move, and the play that is expected after it.
        line_notation:
          type: array
          items:
            type: string
          description: The same moves as a score sheet shows them.
    Board:
      type: array
      items:
        type: array
        items:
          type:
          - string
          - 'null'
      description: 'Rows of cells, top first: null, or a piece''s letter.'
    Bye:
      type: object
      required:
      - player
      - points
      properties:
        player:
          $ref: '#/components/schemas/PlayerRef'
        points:
          type: number
          format: double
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
    Changed:
      description: Any change that is not a move. Its fields replace the match's own, and one that is absent has not changed.
      type: object
      required:
      - match_id
      - seq
      - cause
      - ply
      - status
      - turn
      - offers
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
    Channel:
      type: string
      description: '`players` is for the seated players alone; `spectators` is public. A later version may add values.'
      enum:
      - players
      - spectators
    ChatFrame:
      type: object
      required:
      - n
      - channel
      - player
      - text
      - at
      - match_id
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
      description: Which chat channels are open. Under `phrases` both are, for the fixed phrases alone.
      enum:
      - all
      - players
      - 'off'
      - phrases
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
    ClientFrame:
      oneOf:
      - $ref: '#/components/schemas/ClientAuth'
      - $ref: '#/components/schemas/ClientWatch'
      - $ref: '#/components/schemas/ClientUnwatch'
      - $ref: '#/components/schemas/ClientMove'
      - $ref: '#/components/schemas/ClientChat'
      - $ref: '#/components/schemas/ClientResign'
      - $ref: '#/components/schemas/ClientAbort'
      - $ref: '#/components/schemas/ClientOffer'
      - $ref: '#/components/schemas/ClientDecline'
      - $ref: '#/components/schemas/ClientClaim'
      - $ref: '#/components/schemas/ClientWatchLobby'
      - $ref: '#/components/schemas/ClientUnwatchLobby'
      - $ref: '#/components/schemas/ClientWatchTournament'
      - $ref: '#/components/schemas/ClientUnwatchTournament'
      - $ref: '#/components/schemas/ClientPing'
      description: One text frame from a client. Any of them may carry an `id`, a string or a number.
      discriminator:
        propertyName: type
        mapping:
          auth: '#/components/schemas/ClientAuth'
          watch: '#/components/schemas/ClientWatch'
          unwatch: '#/components/schemas/ClientUnwatch'
          move: '#/components/schemas/ClientMove'
          chat: '#/components/schemas/ClientChat'
          resign: '#/components/schemas/ClientResign'
          abort: '#/components/schemas/ClientAbort'
          offer: '#/components/schemas/ClientOffer'
          decline: '#/components/schemas/ClientDecline'
          claim: '#/components/schemas/ClientClaim'
          watch_lobby: '#/components/schemas/ClientWatchLobby'
          unwatch_lobby: '#/components/schemas/ClientUnwatchLobby'
          watch_tournament: '#/components/schemas/ClientWatchTournament'
          unwatch_tournament: '#/components/schemas/ClientUnwatchTournament'
          ping: '#/components/schemas/ClientPing'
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
    ClubChange:
      type: object
      description: Some of the settings. What is absent stays as it is.
      properties:
        name:
          type:
          - string
          - 'null'
          description: Up to 60 characters. Anyone can read it, even on a private server.
        registration:
          oneOf:
          - $ref: '#/components/schemas/Registration'
          - type: 'null'
        registration_code:
          type:
          - string
          - 'null'
          description: Up to 60 characters.
        private:
          type:
          - boolean
          - 'null'
        chat:
          oneOf:
          - $ref: '#/components/schemas/ChatMode'
          - type: 'null'
        tournaments:
          oneOf:
          - $ref: '#/components/schemas/TournamentMakers'
          - type: 'null'
      additionalProperties: false
    ClubSettings:
      type: object
      description: The settings that are in force. It has no `Debug`, so its code cannot be logged.
      required:
      - name
      - registration
      - registration_code
      - private
      - chat
      - tournaments
      properties:
        name:
          type: string
        registration:
          $ref: '#/components/schemas/Registration'
        registration_code:
          type: string
          description: Empty if there is none.
        private:
          type: boolean
          description: Reading and watching need a token too.
        chat:
          $ref: '#/components/schemas/ChatMode'
        tournaments:
          $ref: '#/components/schemas/TournamentMakers'
    CreatedWebhook:
      type: object
      required:
      - id
      - url
      - types
      - disabled
      - secret
      properties:
        id:
          type: string
          format: uuid
        url:
          type: string
          description: Any password in it is hidden.
        types:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/EventType'
          description: Null for every type.
        disabled:
          type: boolean
          description: Its receiver replied 410, and is sent nothing more.
        secret:
          type: string
          description: Signs each delivery. No other route shows it.
    Delivery:
      type: object
      required:
      - id
      - type
      - at
      - status
      - attempts
      - last_attempt_at
      - last_status
      - last_error
      - next_attempt_at
      properties:
        id:
          type: string
          format: uuid
          description: The event's id, which is also the `webhook-id` of every try.
        type:
          $ref: '#/components/schemas/EventType'
        at:
          $ref: '#/components/schemas/Time'
          description: When the event happened.
        status:
          $ref: '#/components/schemas/DeliveryStatus'
        attempts:
          type: integer
          format: int32
          minimum: 0
        last_attempt_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        last_status:
          type:
          - integer
          - 'null'
          format: int64
          description: The receiver's HTTP status at the latest try, if it replied.
        last_error:
          type:
          - string
          - 'null'
          description: Why the latest try failed.
        next_attempt_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
            description: Null unless it is pending.
          - type: 'null'
    DeliveryStatus:
      type: string
      enum:
      - pending
      - delivered
      - failed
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
    Evaluation:
      type: object
      required:
      - win_percent
      - exact
      - centipawns
      - win_in
      - best
      - line
      - line_notation
      - engine
      properties:
        win_percent:
          type: number
          format: double
          description: Seat 0's winning chances, from 0 to 100. An exact value is 100, 50 or 0.
        exact:
          type: boolean
          description: Whether it is proved, rather than estimated.
        centipawns:
          type:
          - integer
          - 'null'
          format: int32
          description: Seat 0's estimated lead in hundredths of a pawn, or of its like. Null if the value is exact.
        win_in:
          type:
          - integer
          - 'null'
          format: int32
          description: In a proved win, how many moves the winner needs at most, if that is known.
          minimum: 0
        best:
          type:
          - string
          - 'null'
          description: Null if the game is over.
        line:
          type: array
          items:
            type: string
          description: The best move, and the play that is expected after it.
        line_notation:
          type: array
          items:
            type: string
          description: The same moves as a score sheet shows them.
        engine:
          type: string
    Event:
      type: object
      required:
      - id
      - type
      - at
      - timestamp
      - data
      properties:
        id:
          type: string
          format: uuid
        type:
          $ref: '#/components/schemas/EventType'
        at:
          $ref: '#/components/schemas/Time'
        timestamp:
          $ref: '#/components/schemas/Time'
          description: The same as `at`, under the name that Standard Webhooks gives it.
        data:
          $ref: '#/components/schemas/EventData'
    EventData:
      type: object
      description: What the event is about, as it stands when the event is read. The field is named by the start of the `type`.
      properties:
        match:
          $ref: '#/components/schemas/MatchItem'
        player:
          $ref: '#/components/schemas/EventPlayer'
        tournament:
          $ref: '#/components/schemas/Tournament'
        report:
          $ref: '#/components/schemas/ReportItem'
      required: []
    EventPage:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Event'
        next_cursor:
          type: string
          description: Send it as `cursor` for the events that follow, now or later.
    EventPlayer:
      type: object
      required:
      - id
      - name
      - bot
      - external_id
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        bot:
          type: boolean
        external_id:
          type:
          - string
          - 'null'
          description: Null unless an app made the player, and once the account is deleted.
    EventType:
      type: string
      description: What happened. A later version may add values.
      enum:
      - match.started
      - match.ended
      - match.voided
      - player.created
      - player.deleted
      - tournament.started
      - tournament.round_started
      - tournament.finished
      - report.created
    ExternalSession:
      type: object
      required:
      - external_id
      properties:
        external_id:
          type: string
          description: 'Your app''s own id for the user: 1 to 255 characters.'
          example: user-42
        name:
          type:
          - string
          - 'null'
          description: For a new player. One that is taken or unusable is adjusted.
        expires_in_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: Without it, the token lasts until it is revoked.
          example: 3600000
          minimum: 1
      additionalProperties: false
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
          additionalProperties: true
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
          type: integer
          format: int64
        maximum:
          type: integer
          format: int64
        values:
          type: array
          items:
            type: string
          description: What the string, or each item of the array, may be.
    Group:
      type: object
      required:
      - name
      - players
      properties:
        name:
          type: string
        players:
          type: integer
          format: int32
          description: How many are in it.
          minimum: 0
    Health:
      type: object
      required:
      - status
      properties:
        status:
          type: string
    IssuedToken:
      type: object
      required:
      - id
      - created_at
      - expires_at
      - label
      - current
      - token
      properties:
        id:
          type: string
          format: uuid
          description: Names the token, and cannot be used in its place.
        created_at:
          $ref: '#/components/schemas/Time'
        expires_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
            description: Null for a token that lasts until it is revoked.
          - type: 'null'
        label:
          type:
          - string
          - 'null'
          description: Null for a token that signing up or in gave; empty for one that was issued without a label.
        current:
          type: boolean
          description: Whether this request was made with it.
        token:
          type: string
          description: 'Shown only once: the server keeps just its hash.'
    Joining:
      type: object
      properties:
        seat:
          type:
          - integer
          - 'null'
          format: int32
          description: The first free one by default. A seat that is kept for you is yours regardless.
          minimum: 0
      additionalProperties: false
    Judgement:
      type: string
      enum:
      - inaccuracy
      - mistake
      - blunder
    LadderItem:
      type: object
      required:
      - rank
      - player
      - points
      - games
      - wins
      - draws
      - losses
      properties:
        rank:
          type: integer
          format: int32
          description: From 1. Equal points share it.
          minimum: 0
        player:
          $ref: '#/components/schemas/PlayerRef'
        points:
          type: number
          format: double
        games:
          type: integer
          format: int32
          minimum: 0
        wins:
          type: integer
          format: int32
          minimum: 0
        draws:
          type: integer
          format: int32
          minimum: 0
        losses:
          type: integer
          format: int32
          minimum: 0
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
    LeanFrame:
      oneOf:
      - $ref: '#/components/schemas/LeanPlayed'
      - $ref: '#/components/schemas/LeanChanged'
      description: What a socket in lean mode gets in place of `moved` and `updated`.
      discriminator:
        propertyName: type
        mapping:
          played: '#/components/schemas/LeanPlayed'
          changed: '#/components/schemas/LeanChanged'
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
    LeanPosition:
      type: object
      description: Each field is sent only if it was asked for.
      properties:
        position:
          type: string
        legal_moves:
          type: array
          items:
            type: string
        in_check:
          type: boolean
      required: []
    Lobby:
      type: object
      description: A part is absent from a frame if it has not changed.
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
      required: []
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
    NewBye:
      type: object
      required:
      - points
      properties:
        points:
          type: number
          format: double
          description: 0.5 or 0.
          example: 0.5
      additionalProperties: false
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
          additionalProperties: true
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
        metadata:
          type:
          - object
          - 'null'
          description: Any JSON object of up to 2 KiB. It comes back in the match and its events, and is as public as the match.
          additionalProperties: true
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
    NewOutcome:
      type: object
      required:
      - outcome
      properties:
        outcome:
          $ref: '#/components/schemas/Outcome'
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
    NewReport:
      type: object
      required:
      - player
      - text
      properties:
        player:
          type: string
          description: An id or a name.
        match_id:
          type:
          - string
          - 'null'
          format: uuid
          description: The match whose chat is the evidence.
        text:
          type: string
          description: What happened, in up to 2,000 characters.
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
          additionalProperties: true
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
    NewTournament:
      type: object
      required:
      - name
      - game
      - format
      properties:
        name:
          type: string
          description: 1 to 100 characters.
        game:
          type: string
          description: Any game of two seats.
        options:
          type:
          - object
          - 'null'
          additionalProperties: true
        clock:
          oneOf:
          - $ref: '#/components/schemas/ClockSettings'
          - type: 'null'
        rated:
          type:
          - boolean
          - 'null'
          description: False by default.
        format:
          $ref: '#/components/schemas/TournamentFormat'
        rounds:
          type:
          - integer
          - 'null'
          format: int32
          description: 'A Swiss needs it: 1 to 30.'
          minimum: 0
        cycles:
          type:
          - integer
          - 'null'
          format: int32
          description: How often everyone meets in a round robin; 1 by default.
          minimum: 0
        games:
          type:
          - integer
          - 'null'
          format: int32
          description: The games in each tie of a knockout; 2 by default.
          minimum: 0
        duration_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: 'An arena needs it: from a second to a day.'
        players:
          type:
          - array
          - 'null'
          items:
            type: string
          description: Ids or names, to enter at once.
        entry:
          oneOf:
          - $ref: '#/components/schemas/EntryMode'
          - type: 'null'
        group:
          type:
          - string
          - 'null'
          description: A group whose members alone may enter.
        starts_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
            description: Without it, the organiser starts the tournament.
          - type: 'null'
        pace:
          oneOf:
          - $ref: '#/components/schemas/Pace'
          - type: 'null'
        round_gap_ms:
          type:
          - integer
          - 'null'
          format: int64
          description: From a round's last result to the next round, at the automatic pace; 10,000 by default.
        venue:
          oneOf:
          - $ref: '#/components/schemas/Venue'
          - type: 'null'
      additionalProperties: false
      example:
        name: Autumn Swiss
        game: chess
        format: swiss
        rounds: 5
    NewWebhook:
      type: object
      required:
      - url
      properties:
        url:
          type: string
          example: https://app.example/hook
        types:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/EventType'
          description: Without it, the hook gets every type, those of later versions too.
      additionalProperties: false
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
          additionalProperties: true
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
        wait_for_players:
          type:
          - boolean
          - 'null'
          description: Start only once each player is watching or polling the match. False by default.
        metadata:
          type:
          - object
          - 'null'
          description: Any JSON object of up to 2 KiB. It comes back in the match and its events, and is as public as the match.
          additionalProperties: true
      additionalProperties: false
      example:
        game: chess
        players:
        - alice
        - bob
        tag: round-1
    Outcome:
      type: string
      description: 'From the first seat''s side: a win, a loss or a draw; or a forfeit by the second, the first or both.'
      enum:
      - 1-0
      - 0-1
      - 1/2
      - +-
      - -+
      - --
      x-enum-varnames:
      - first_wins
      - second_wins
      - draw
      - first_by_forfeit
      - second_by_forfeit
      - double_forfeit
    Pace:
      type: string
      description: 'Who pairs the next round: the server, or the organiser.'
      enum:
      - automatic
      - manual
    Page_AuditItem:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/AuditItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_ChatFrame:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ChatFrame'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_ChatMessage:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ChatMessage'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Delivery:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Delivery'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Game:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Game'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Group:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Group'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_LadderItem:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LadderItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_LeaderboardItem:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LeaderboardItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Match:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Match'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_MatchItem:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/MatchItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_PlayerRef:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PlayerRef'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_PrivatePlayer:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/PrivatePlayer'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_RatingHistoryItem:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/RatingHistoryItem'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Report:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Report'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Standing:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_String:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            type: string
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Token:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Token'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Tournament:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Tournament'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Page_Webhook:
      type: object
      required:
      - items
      - next_cursor
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        next_cursor:
          type:
          - string
          - 'null'
          description: Send it as `cursor` for the next page; null on the last.
    Pairing:
      type: object
      description: In a knockout, a whole tie, with the higher seed first.
      required:
      - board
      - players
      - match_ids
      - outcome
      - score
      properties:
        board:
          type: integer
          minimum: 0
        players:
          type: array
          items:
            $ref: '#/components/schemas/PlayerRef'
          description: The first seat, and the second.
        match_ids:
          type: array
          items:
            type: string
            format: uuid
        outcome:
          oneOf:
          - $ref: '#/components/schemas/Outcome'
          - type: 'null'
        score:
          type: array
          items:
            type: number
            format: double
          description: What each has scored in the matches that have ended.
    PasswordReset:
      type: object
      properties:
        player:
          type:
          - string
          - 'null'
          description: An id or a name.
        group:
          type:
          - string
          - 'null'
          description: Instead, a whole group, but for its organisers, its bots, and those who sign in elsewhere.
      additionalProperties: false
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
      - $ref: '#/components/schemas/ReadGame'
      - $ref: '#/components/schemas/UnreadableGame'
    Played:
      description: A move.
      type: object
      required:
      - match_id
      - seq
      - ply
      - seat
      - move
      - turn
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
    Player:
      type: object
      required:
      - id
      - name
      - bot
      - role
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
        role:
          $ref: '#/components/schemas/Role'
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
          description: A muted player cannot chat, invite or change their name.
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
        role:
          oneOf:
          - $ref: '#/components/schemas/Role'
            description: |-
              Only an admin can set it. If an organiser made the account or set its password, a promotion revokes its tokens and
              that password, so give it a new one.
          - type: 'null'
        managed:
          type:
          - boolean
          - 'null'
          description: A managed player cannot rename or delete the account.
        group:
          type:
          - string
          - 'null'
          description: Up to 60 characters. An empty one removes it.
        real_name:
          type:
          - string
          - 'null'
          description: Up to 60 characters. An empty one removes it.
      additionalProperties: false
    PlayerNow:
      type: object
      required:
      - id
      - name
      - bot
      - role
      - ratings
      - online
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        bot:
          type: boolean
          description: A program's account.
        role:
          $ref: '#/components/schemas/Role'
        ratings:
          type: object
          description: By game, and by variant (`chess/chess960`) once played.
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          propertyNames:
            type: string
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
      - turn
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
      description: A player, with what only they and the admin may know.
      type: object
      required:
      - id
      - name
      - bot
      - role
      - ratings
      - has_password
      - muted
      - banned
      - managed
      - external
      - group
      properties:
        id:
          type: string
          format: uuid
        name:
          type: string
        bot:
          type: boolean
          description: A program's account.
        role:
          $ref: '#/components/schemas/Role'
        ratings:
          type: object
          description: By game, and by variant (`chess/chess960`) once played.
          additionalProperties:
            $ref: '#/components/schemas/Rating'
          propertyNames:
            type: string
        has_password:
          type: boolean
        muted:
          type: boolean
        banned:
          type: boolean
        managed:
          type: boolean
          description: They cannot rename or delete the account.
        external:
          type: boolean
          description: They sign in through an app or an OpenID Connect issuer, and cannot give themselves a password.
        external_id:
          type: string
          description: The app's own id for them. Only an admin is shown it.
        group:
          type:
          - string
          - 'null'
        real_name:
          type: string
          description: Only organisers and admins are shown it.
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
          additionalProperties: true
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
          type: boolean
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
    ReadGame:
      type: object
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
          additionalProperties: true
        moves:
          type: array
          items:
            $ref: '#/components/schemas/Move'
          description: The main line.
        position:
          type: string
          description: After the last move.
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
    Registration:
      type: string
      description: Who may sign up.
      enum:
      - open
      - code
      - closed
    Report:
      type: object
      required:
      - id
      - status
      - player_id
      - reporter_id
      - match_id
      - created_at
      - closed_at
      - player
      - reporter
      - text
      - chat
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/ReportStatus'
        player_id:
          type: string
          format: uuid
        reporter_id:
          type: string
          format: uuid
        match_id:
          type:
          - string
          - 'null'
          format: uuid
        created_at:
          $ref: '#/components/schemas/Time'
        closed_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
        player:
          $ref: '#/components/schemas/PlayerRef'
          description: Like the `reporter`, under the name that they had at the time.
        reporter:
          $ref: '#/components/schemas/PlayerRef'
        text:
          type: string
        chat:
          type: array
          items:
            $ref: '#/components/schemas/ChatMessage'
          description: Both channels of the match, as they stood then, oldest first.
    ReportChange:
      type: object
      required:
      - status
      properties:
        status:
          $ref: '#/components/schemas/ReportStatus'
      additionalProperties: false
    ReportItem:
      type: object
      description: What names nobody, for events and for the player who made it.
      required:
      - id
      - status
      - player_id
      - reporter_id
      - match_id
      - created_at
      - closed_at
      properties:
        id:
          type: string
          format: uuid
        status:
          $ref: '#/components/schemas/ReportStatus'
        player_id:
          type: string
          format: uuid
        reporter_id:
          type: string
          format: uuid
        match_id:
          type:
          - string
          - 'null'
          format: uuid
        created_at:
          $ref: '#/components/schemas/Time'
        closed_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
          - type: 'null'
    ReportStatus:
      type: string
      enum:
      - open
      - closed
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
      description: Why a seat forfeited or resigned, where that was not its player's choice. A later version may add values.
      enum:
      - no_first_move
      - banned
      - deleted
      - crashed
      - timed_out
      - illegal_move
    Review:
      type: object
      required:
      - status
      - engine
      - accuracy
      - start
      - moves
      properties:
        status:
          $ref: '#/components/schemas/ReviewStatus'
        engine:
          type:
          - string
          - 'null'
          description: The engine that did it. Like `accuracy` and `start`, it is null until the review is done.
        accuracy:
          type:
          - array
          - 'null'
          items:
            type: number
            format: double
          description: From 0 to 100, for each seat.
        start:
          oneOf:
          - $ref: '#/components/schemas/Score'
            description: The position before the first move.
          - type: 'null'
        moves:
          type: array
          items:
            $ref: '#/components/schemas/ReviewedMove'
          description: One for each move, once the review is done.
    ReviewStatus:
      type: string
      enum:
      - queued
      - running
      - done
      - failed
    ReviewedMove:
      description: The score is the one after the move. `best` is the move to have played, and only a marked move has a longer `line`.
      type: object
      required:
      - win_percent
      - exact
      - centipawns
      - win_in
      - best
      - line
      - line_notation
      - judgement
      properties:
        win_percent:
          type: number
          format: double
          description: Seat 0's winning chances, from 0 to 100. An exact value is 100, 50 or 0.
        exact:
          type: boolean
          description: Whether it is proved, rather than estimated.
        centipawns:
          type:
          - integer
          - 'null'
          format: int32
          description: Seat 0's estimated lead in hundredths of a pawn, or of its like. Null if the value is exact.
        win_in:
          type:
          - integer
          - 'null'
          format: int32
          description: In a proved win, how many moves the winner needs at most, if that is known.
          minimum: 0
        best:
          type:
          - string
          - 'null'
          description: Null if the game is over.
        line:
          type: array
          items:
            type: string
          description: The best move, and the play that is expected after it.
        line_notation:
          type: array
          items:
            type: string
          description: The same moves as a score sheet shows them.
        judgement:
          oneOf:
          - $ref: '#/components/schemas/Judgement'
          - type: 'null'
    Revocation:
      type: string
      description: Why a token stopped working. A later version may add values.
      enum:
      - signed_out
      - revoked
      - displaced
      - password_changed
      - password_reset
      - banned
      - deleted
      - expired
    Role:
      type: string
      description: What a player may do to the club.
      enum:
      - player
      - organiser
      - admin
    Round:
      type: object
      required:
      - round
      - boards
      - byes
      - bracket
      properties:
        round:
          type: integer
          minimum: 0
        boards:
          type: array
          items:
            $ref: '#/components/schemas/Pairing'
        byes:
          type: array
          items:
            $ref: '#/components/schemas/Bye'
        bracket:
          type: array
          items:
            oneOf:
            - $ref: '#/components/schemas/PlayerRef'
            - type: 'null'
          description: In a knockout, the places from the top of the bracket. Each two are a tie, and null is an empty place.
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
    Score:
      type: object
      description: How a position stands for seat 0.
      required:
      - win_percent
      - exact
      - centipawns
      - win_in
      properties:
        win_percent:
          type: number
          format: double
          description: Seat 0's winning chances, from 0 to 100. An exact value is 100, 50 or 0.
        exact:
          type: boolean
          description: Whether it is proved, rather than estimated.
        centipawns:
          type:
          - integer
          - 'null'
          format: int32
          description: Seat 0's estimated lead in hundredths of a pawn, or of its like. Null if the value is exact.
        win_in:
          type:
          - integer
          - 'null'
          format: int32
          description: In a proved win, how many moves the winner needs at most, if that is known.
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
    ServerFrame:
      oneOf:
      - $ref: '#/components/schemas/ServerOk'
      - $ref: '#/components/schemas/ServerError'
      - $ref: '#/components/schemas/ServerSnapshot'
      - $ref: '#/components/schemas/ServerMoved'
      - $ref: '#/components/schemas/ServerUpdated'
      - $ref: '#/components/schemas/ServerChat'
      - $ref: '#/components/schemas/ServerChatRemoved'
      - $ref: '#/components/schemas/ServerMatchStarted'
      - $ref: '#/components/schemas/ServerInvited'
      - $ref: '#/components/schemas/ServerLobby'
      - $ref: '#/components/schemas/ServerTournament'
      - $ref: '#/components/schemas/ServerPresence'
      description: One text frame from the server. Ignore types that you do not know.
      discriminator:
        propertyName: type
        mapping:
          ok: '#/components/schemas/ServerOk'
          error: '#/components/schemas/ServerError'
          snapshot: '#/components/schemas/ServerSnapshot'
          moved: '#/components/schemas/ServerMoved'
          updated: '#/components/schemas/ServerUpdated'
          chat: '#/components/schemas/ServerChat'
          chat_removed: '#/components/schemas/ServerChatRemoved'
          match_started: '#/components/schemas/ServerMatchStarted'
          invited: '#/components/schemas/ServerInvited'
          lobby: '#/components/schemas/ServerLobby'
          tournament: '#/components/schemas/ServerTournament'
          presence: '#/components/schemas/ServerPresence'
    ServerInfo:
      type: object
      required:
      - version
      - name
      - registration
      - chat
      - phrases
      - private
      - rating_system
      - tournaments
      - oidc_name
      - limits
      properties:
        version:
          type: string
        name:
          type: string
          description: The club's.
        registration:
          $ref: '#/components/schemas/Registration'
        chat:
          $ref: '#/components/schemas/ChatMode'
        phrases:
          type: array
          items:
            type: string
          description: All that may be said when `chat` is `phrases`.
        private:
          type: boolean
          description: Reading and watching need a token too.
        rating_system:
          type: string
          example: glicko2
        tournaments:
          $ref: '#/components/schemas/TournamentMakers'
        oidc_name:
          type:
          - string
          - 'null'
          description: What the browser client calls its OpenID Connect sign-in; null if it offers none.
        limits:
          $ref: '#/components/schemas/ServerLimits'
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
    ServerLimits:
      type: object
      description: The most that the server takes of each thing, unless the name says `min`.
      required:
      - body_bytes
      - pgn_bytes
      - frame_bytes
      - metadata_bytes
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
        metadata_bytes:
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
    Session:
      type: object
      required:
      - player
      - token
      - expires_at
      properties:
        player:
          $ref: '#/components/schemas/PrivatePlayer'
        token:
          type: string
          description: 'Shown only once: the server keeps just its hash.'
        expires_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
            description: Null for a token that lasts until it is revoked.
          - type: 'null'
    Settings:
      type: object
      required:
      - name
      - registration
      - registration_code
      - private
      - chat
      - tournaments
      - fixed
      - has_backup
      properties:
        name:
          type: string
        registration:
          $ref: '#/components/schemas/Registration'
        registration_code:
          type: string
          description: Empty if there is none.
        private:
          type: boolean
          description: Reading and watching need a token too.
        chat:
          $ref: '#/components/schemas/ChatMode'
        tournaments:
          $ref: '#/components/schemas/TournamentMakers'
        fixed:
          type: array
          items:
            type: string
          description: Those that a flag or a variable gives, and that cannot be changed here.
        has_backup:
          type: boolean
          description: A backup can be downloaded, as the database is SQLite.
    SignIn:
      type: object
      description: A name and a password; or an ID token; or a code and its verifier.
      properties:
        name:
          type:
          - string
          - 'null'
        password:
          type:
          - string
          - 'null'
          format: password
        id_token:
          type:
          - string
          - 'null'
          description: From the server's OpenID Connect issuer, with the server's client id as its audience.
        nonce:
          type:
          - string
          - 'null'
          description: If it is given, the ID token must hold it.
        code:
          type:
          - string
          - 'null'
          description: What the issuer sent the browser back with, after `GET /sessions/oidc`.
        code_verifier:
          type:
          - string
          - 'null'
      additionalProperties: false
      example:
        name: alice
        password: correct horse
    SignOutReason:
      type: object
      properties:
        reason:
          oneOf:
          - $ref: '#/components/schemas/Revocation'
            description: Null if the token still works, or is unknown.
          - type: 'null'
      required:
      - reason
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
    Slip:
      type: object
      required:
      - player
      - password
      - rating
      properties:
        player:
          $ref: '#/components/schemas/PrivatePlayer'
        password:
          type:
          - string
          - 'null'
          description: Shown only once. In a dry run it is null, unless the list gave one.
        rating:
          type:
          - integer
          - 'null'
          format: int32
          description: As the list gave it.
    Slips:
      type: object
      required:
      - players
      - ignored_columns
      properties:
        players:
          type: array
          items:
            $ref: '#/components/schemas/Slip'
          description: In the order of the list.
        ignored_columns:
          type: array
          items:
            type: string
          description: The list's headers that mean nothing here.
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
    Ticket:
      type: object
      required:
      - id
      - status
      - match_id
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
      enum:
      - waiting
      - matched
      - cancelled
      description: A value of TicketStatus. A later version may add values.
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
    Token:
      type: object
      required:
      - id
      - created_at
      - expires_at
      - label
      - current
      properties:
        id:
          type: string
          format: uuid
          description: Names the token, and cannot be used in its place.
        created_at:
          $ref: '#/components/schemas/Time'
        expires_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
            description: Null for a token that lasts until it is revoked.
          - type: 'null'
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
    TournamentChange:
      type: object
      properties:
        name:
          type:
          - string
          - 'null'
        rounds:
          type:
          - integer
          - 'null'
          format: int32
          description: Of a Swiss, and no fewer than have been paired.
          minimum: 0
        starts_at:
          oneOf:
          - $ref: '#/components/schemas/Time'
            description: Before the start.
          - type: 'null'
        pace:
          oneOf:
          - $ref: '#/components/schemas/Pace'
          - type: 'null'
        round_gap_ms:
          type:
          - integer
          - 'null'
          format: int64
      additionalProperties: false
    TournamentFormat:
      type: string
      enum:
      - swiss
      - round_robin
      - knockout
      - arena
    TournamentFrame:
      type: object
      required:
      - tournament_id
      properties:
        tournament_id:
          type: string
          format: uuid
      additionalProperties: false
    TournamentMakers:
      type: string
      description: Who may make tournaments.
      enum:
      - organisers
      - members
    TournamentStatus:
      type: string
      enum:
      - scheduled
      - running
      - finished
      - cancelled
    UnreadableGame:
      type: object
      required:
      - tags
      - error
      - line
      - moves
      - options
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
          additionalProperties: true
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
    Webhook:
      type: object
      required:
      - id
      - url
      - types
      - disabled
      properties:
        id:
          type: string
          format: uuid
        url:
          type: string
          description: Any password in it is hidden.
        types:
          type:
          - array
          - 'null'
          items:
            $ref: '#/components/schemas/EventType'
          description: Null for every type.
        disabled:
          type: boolean
          description: Its receiver replied 410, and is sent nothing more.
    WhichPlayer:
      type: object
      properties:
        player:
          type:
          - string
          - 'null'
          description: An id or a name; you by default. Only the organiser can name someone else.
      additionalProperties: false
    Withdrawal:
      type: string
      description: Why a player is not being paired.
      enum:
      - player
      - organiser
      - no_show
      - removed
  securitySchemes:
    admin:
      type: http
      scheme: bearer
      description: The server's --admin-token, or the token of a player who is an admin
    metrics:
      type: http
      scheme: bearer
      description: The server's --metrics-token or --admin-token
    organiser:
      type: http
      scheme: bearer
      description: The token of a player who is an organiser
    player:
      type: http
      scheme: bearer
      description: A player's token
  responses:
    Problem:
      description: A refusal, with a stable `code`
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
  parameters:
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      description: Makes the request safe to repeat for 24 hours. Up to 255 characters. Without a token it lasts 10 minutes, and needs at least 32 that nobody could guess.
      schema:
        type: string
webhooks:
  event:
    post:
      tags:
      - Events
      summary: An event, as it is posted to a webhook
      operationId: receive_event
      parameters:
      - name: webhook-id
        in: header
        description: The event's id, the same on every try
        schema:
          type: string
      - name: webhook-timestamp
        in: header
        description: When this try was made, in seconds since 1970
        schema:
          type: string
      - name: webhook-signature
        in: header
        description: '`v1,` and the base64 HMAC-SHA256 of `id.timestamp.body` under the hook''s secret'
        schema:
          type: string
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Event'
      responses:
        2XX:
          description: It is delivered
        '410':
          description: The hook is disabled
