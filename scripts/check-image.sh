#!/usr/bin/env bash
# Builds and runs the Dockerfile with no engine and no registry. The server must run as non-root, pass
# its health check, stop cleanly, and keep a game on its volume. Needs root, buildah, curl and jq.
#
#   scripts/check-image.sh [BINARY]      a release build, made here if not given
#
# Both base images are stand-ins made from this system's files, and the builder's `cargo` only hands
# over BINARY. So this tries neither the real base images nor compiling inside one.
set -euo pipefail
shopt -s inherit_errexit
binary=${1:+$(realpath "$1")}
cd "$(dirname "$0")/.."
source scripts/lib/smoke.sh

if [[ -z $binary ]]; then
    cargo build --release --locked --package boardhall
    binary=${CARGO_TARGET_DIR:-target}/release/boardhall
fi

work=$(mktemp -d)
# The container's user must be able to reach its root folder.
chmod 755 "$work"
server=
trap '[[ -z $server ]] || kill "$server"; wait; rm -rf "$work"' EXIT
export BUILDAH_ISOLATION=chroot TMPDIR=$work
buildah=(buildah --storage-driver vfs --root "$work/storage" --runroot "$work/run")

# Copies the libraries that the program $2 needs into the folder $1.
add_libraries() {
    ldd "$2" | grep -o '/[^ ]*' | xargs cp --dereference --parents --target-directory "$1"
}

# Makes the folder $1 the image named $2.
stand_in() {
    local container
    container=$("${buildah[@]}" from scratch)
    "${buildah[@]}" copy --quiet "$container" "$1" /
    "${buildah[@]}" config --env PATH=/usr/local/bin:/bin "$container"
    "${buildah[@]}" commit --quiet --rm "$container" "$2" > /dev/null
}

make_base_images() {
    local builder=$work/builder runtime=$work/runtime program names
    mkdir -p "$builder/bin" "$runtime"
    for program in sh cp mkdir; do
        cp "/bin/$program" "$builder/bin"
        add_libraries "$builder" "/bin/$program"
    done
    cp "$binary" "$builder/prebuilt"
    cat > "$builder/bin/cargo" << 'END'
#!/bin/sh -e
for needed in Cargo.lock crates/server/web/static/index.html migrations/sqlite clients/typescript/boardhall/index.js; do
    [ -e $needed ] || { echo "the build context lacks $needed" >&2; exit 1; }
done
mkdir -p target/release
cp /prebuilt target/release/boardhall
END
    chmod +x "$builder/bin/cargo"
    add_libraries "$runtime" "$binary"
    if find "$runtime" -type f | grep -Ev '/(ld-linux[^/]*|lib(c|m|gcc_s))\.so'; then
        fail "the binary needs more than the C library"
    fi
    mapfile -t names < <(awk '$1 == "FROM" { print $2 }' Dockerfile)
    stand_in "$builder" "docker.io/library/${names[0]}"
    stand_in "$runtime" "${names[1]}"
}

setting() {
    "${buildah[@]}" inspect --type image boardhall | jq -er ".Docker.config | $1"
}

# Starts the server. The container shares this system's network, so it keeps to loopback.
start() {
    : > "$work/log"
    "${buildah[@]}" run --env BOARDHALL_LISTEN=127.0.0.1:0 "$container" -- \
        "$(setting '.Entrypoint[0]')" &> "$work/log" &
    runner=$!
    url=$(await_url "$runner" "$work/log")
    # The server is the last descendant of buildah.
    local child
    server=$runner
    while child=$(pgrep --newest --parent "$server"); do server=$child; done
}

stop() {
    kill -TERM "$server"
    timeout 10 tail --pid "$server" --sleep-interval 0.1 -f /dev/null || fail "still running 10 s after SIGTERM"
    server=
    wait "$runner" || fail "the server did not stop cleanly: $(< "$work/log")"
}

is_healthy() {
    local probe
    mapfile -t probe < <(setting '.Healthcheck.Test[1:][]')
    "${buildah[@]}" run --env "BOARDHALL_LISTEN=${url#http://}" "$container" -- "${probe[@]}"
}

make_base_images
# The OCI format has no HEALTHCHECK.
"${buildah[@]}" build --quiet --pull-never --format docker --tag boardhall . > /dev/null
setting '.Env | index("BOARDHALL_LISTEN=0.0.0.0:8080")' > /dev/null || fail "the image does not listen on all addresses"
setting '.Volumes["/data"]' > /dev/null || fail "/data is not a volume"

# As an engine does, buildah gives it a volume that starts as a copy of the image's folder.
container=$("${buildah[@]}" from --pull-never boardhall)
root=$("${buildah[@]}" mount "$container")

start
user=$(ps -o uid= -p "$server")
((user != 0)) || fail "the server runs as root"
is_healthy || fail "the health check fails on a running server"
check_web_client "$url" crates/server/web/static
match=$(play_a_game "$url")
stop
! is_healthy 2> /dev/null || fail "the health check passes on a stopped server"
[[ -z $(find "$root" -name '*.db') ]] || fail "the database is outside the volume"

start
check_game "$url" "$match"
stop
echo "ok: the image runs as user $((user)), reports its health, stops cleanly and keeps a game on its volume"
