# shellcheck shell=bash
# A private NATS for tests. Source this file, call start_nats, and call stop_nats on exit.

source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# Exports BOARDHALL_TEST_NATS_SERVER, the program, which Debian keeps off a user's PATH.
use_nats() {
    BOARDHALL_TEST_NATS_SERVER=$(find_or_install nats-server /usr/sbin)
    export BOARDHALL_TEST_NATS_SERVER
}

# Sets nats_url.
start_nats() {
    use_nats
    nats_folder=$(mktemp -d)
    "$BOARDHALL_TEST_NATS_SERVER" --addr 127.0.0.1 --port -1 --log "$nats_folder/log" &
    nats_pid=$!
    for _ in {1..100}; do
        nats_url=$(sed -n 's|.*Listening for client connections on |nats://|p' "$nats_folder/log" 2> /dev/null) || true
        [[ -z $nats_url ]] || return 0
        sleep 0.1
    done
    echo "error: NATS did not start; its log follows" >&2
    cat "$nats_folder/log" >&2
    return 1
}

stop_nats() {
    [[ -n ${nats_pid:-} ]] || return 0
    kill "$nats_pid" || true
    rm -rf "$nats_folder"
}
