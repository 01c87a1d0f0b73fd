# shellcheck shell=bash
# A server for one check. Source this file; on exit it ends the script's background jobs and removes $folder.

if [[ $# -ne 1 || ! -x $1 ]]; then
    echo "usage: $0 BINARY" >&2
    exit 2
fi
binary=$(realpath "$1")
folder=$(mktemp -d)
trap 'jobs -p | xargs -r kill 2> /dev/null || true; wait; rm -rf "$folder"' EXIT
# The caller's own settings could name a real database.
unset "${!BOARDHALL_@}"

# Starts the binary with these flags on a new database, and sets $url.
start_server() {
    local home
    home=$(mktemp -d -p "$folder")
    mkfifo "$home/greeting"
    "$binary" --listen 127.0.0.1:0 --database-url "sqlite://$home/check.db" --log warn "$@" > "$home/greeting" &
    read -r -t 20 url < "$home/greeting" || { echo "error: the server did not start" >&2; exit 1; }
    url=${url##* }
}
