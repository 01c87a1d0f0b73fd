#!/usr/bin/env bash
# Has Schemathesis look for a 5xx, or a reply that the binary's OpenAPI description does not allow.
# The first run installs it into target/schemathesis. SEED and EXAMPLES vary the requests.
set -euo pipefail
scripts=$(dirname "$(realpath "$0")")
source "$scripts/checks/server.sh"

version=4.32.5
venv=${SCHEMATHESIS_VENV:-$scripts/../target/schemathesis}
if [[ $("$venv/bin/st" --version 2> /dev/null) != *" $version" ]]; then
    python3 -m venv "$venv"
    "$venv/bin/pip" install --quiet --disable-pip-version-check "schemathesis==$version"
fi
schemathesis=$(realpath "$venv/bin/st")

cd "$folder"
export no_proxy=127.0.0.1 NO_PROXY=127.0.0.1 PYTHONPATH=$scripts SCHEMATHESIS_HOOKS=checks.schema_hooks
"$binary" openapi > openapi.yaml
admin=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')

post() { curl -sS --fail-with-body -H "Authorization: Bearer $1" "$url/api/v1$2" -d "$3"; }
field() { python3 -c 'import json, sys; print(json.load(sys.stdin)[sys.argv[1]])' "$1"; }

# Starts a server with one match. Sets $alice, a player's token, and $real, path parameters that exist.
prepare() {
    start_server --rate-limits off --admin-token "$admin"
    alice=$(post "$admin" /admin/players '{"name": "alice"}' | field token)
    post "$admin" /admin/players '{"name": "bob"}' > /dev/null
    match=$(post "$admin" /admin/matches '{"game": "chess", "players": ["alice", "bob"]}' | field id)
    post "$alice" "/matches/$match/moves" '{"move": "e4"}' > /dev/null
    post "$alice" "/matches/$match/chat" '{"text": "hello"}' > /dev/null
    real=$(printf '"path.id" = "%s"\n"path.player" = "bob"\n"path.game" = "chess"' "$match")
}

# Arguments: a name for the run, a token, path parameters to fix (TOML), and options for Schemathesis.
# It makes no webhook, since the server would then call whatever host it had made up.
explore() {
    printf '[parameters]\n"query.wait" = 0\n%s\n' "$3" > "$1.toml"
    timeout 45 "$schemathesis" --config-file "$1.toml" --no-color run openapi.yaml --url "$url" \
        --header "Authorization: Bearer $2" --max-redirects 0 --request-timeout 10 \
        --checks not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance \
        --phases fuzzing --max-examples "${EXAMPLES:-15}" --seed "${SEED:-1}" --no-shrink \
        --generation-database none --generation-with-security-parameters false \
        --suppress-health-check all --exclude-operation-id create_webhook "${@:4}" > "$1.log" 2>&1
}

# Made-up ids only ever meet 404. So each role has real ones on its own routes, and made-up ones on the other's.
# A revoked token would only meet 401, so the routes that revoke it come last.
last='/admin/|^DELETE /api/v1/(me|sessions/current)$'
prepare
(
    explore player "$alice" "$real" --exclude-name-regex "$last" &&
        explore player-last "$alice" "" --include-name-regex "$last"
) &
as_player=$!

prepare
status=0
explore admin "$admin" "$real" --include-path-regex /admin/ || status=1
explore admin-elsewhere "$admin" "" --exclude-path-regex /admin/ || status=1
wait "$as_player" || status=1
tail -n +1 ./*.log
exit "$status"
