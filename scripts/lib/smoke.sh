# What the install and image checks ask of a running server. Source it from the repository's root.

fail() {
    echo "error: $*" >&2
    exit 1
}

# Prints the URL that the server with process id $1 announces in the log $2.
await_url() {
    for _ in {1..300}; do
        grep -Pom1 'Boardhall is listening on \K\S+' "$2" && return
        kill -0 "$1" 2> /dev/null || break
        sleep 0.1
    done
    fail "the server did not start: $(< "$2")"
}

fetch() {
    curl --silent --show-error --fail --noproxy '*' --max-time 10 "$@"
}

# The server at $1 must serve every file of the web client in the folder $2, byte for byte.
check_web_client() {
    local file
    fetch "$1/" | cmp - "$2/index.html" || fail "/ is not the web client"
    while read -r file; do
        fetch "$1/assets/$file" | cmp - "$2/$file" || fail "the web client's $file is not served"
    done < <(find "$2" -type f -printf '%P\n')
}

# Plays the fool's mate on the server at $1, and prints the match's id.
play_a_game() {
    local api=$1/api/v1 name id move ply=0 tokens=()
    for name in alice bob; do
        tokens+=("$(fetch "$api/players" -d "{\"name\": \"$name\"}" | jq -er .token)")
    done
    id=$(fetch "$api/matches" --oauth2-bearer "${tokens[0]}" -d '{"game": "chess"}' | jq -er .id)
    fetch "$api/matches/$id/join" --oauth2-bearer "${tokens[1]}" -d '' > /dev/null
    for move in f3 e5 g4 Qh4; do
        fetch "$api/matches/$id/moves" --oauth2-bearer "${tokens[ply++ % 2]}" -d "{\"move\": \"$move\"}" > /dev/null
    done
    echo "$id"
}

# The match $2 on the server at $1 must have ended in checkmate.
check_game() {
    [[ $(fetch "$1/api/v1/matches/$2") == *'"checkmate"'* ]] || fail "match $2 did not end in checkmate"
}
