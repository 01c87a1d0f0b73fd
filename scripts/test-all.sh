#!/usr/bin/env bash
# Runs the tests that `cargo test --workspace` skips because they need more than Rust, the API tests
# again on PostgreSQL and through a cluster, and the tests of the clients and the browser. It installs
# PostgreSQL, NATS, Chromium and the pinned npm and PyPI packages if need be. Arguments go to the Rust test binaries.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/lib/chromium.sh
source scripts/lib/clients.sh
source scripts/lib/nats.sh
source scripts/lib/postgres.sh
source scripts/lib/stockfish.sh
source scripts/lib/tools.sh

stop_services() {
    remove_clients
    stop_nats
    stop_postgres
}

heading() {
    printf '\n--> %s\n' "$1"
}

without_data=()
if [[ ! -d ${BOARDHALL_TEST_DATA:-../shared/data} ]]; then
    echo "warning: skipping the tests that need reference data; see docs/development.md" >&2
    without_data=(--skip reference:: --skip published_position)
fi

use_node_tools
use_python_tools
use_chromium
use_stockfish


trap stop_services EXIT
start_postgres
start_nats

heading "Tests that need more than Rust"
cargo test --workspace -- --ignored "${without_data[@]}" "$@"

heading "The API tests, on PostgreSQL"
cargo test --workspace --test api -- "$@"

heading "The API tests, through a node that holds no rooms"
BOARDHALL_TEST_GATEWAY=$nats_url cargo test --workspace --test api -- "$@"

# The API tests have just built this binary.
BOARDHALL=$(realpath "${CARGO_TARGET_DIR:-target}/debug/boardhall")
export BOARDHALL

heading "The descriptions, and the clients that are made from them"
scripts/generate.sh --check
install_clients
node --test clients/tests/*.test.js

heading "The browser tests"
npm run --prefix crates/server/web --silent e2e
