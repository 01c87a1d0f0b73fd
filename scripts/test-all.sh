#!/usr/bin/env bash
# Runs the tests that `cargo test --workspace` skips because they need more than Rust, the API tests
# again on PostgreSQL and through a cluster, and the tests of the clients and the browser. It installs
# PostgreSQL, NATS, Stockfish, Chromium, Pebble, PgBouncer, promtool and the pinned npm and PyPI packages if need be.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/lib/clients.sh
source scripts/lib/services.sh
source scripts/lib/tools.sh

stop_services() {
    remove_clients
    stop_nats
    stop_postgres
}

heading() {
    printf '\n--> %s (at %d s)\n' "$1" "$SECONDS"
}

without_data=()
if [[ ! -d ${BOARDHALL_TEST_DATA:-../shared/data} ]]; then
    echo "warning: skipping the tests that need reference data; see docs/development.md" >&2
    without_data=(--skip reference:: --skip published_position)
fi

use_node_tools
use_python_tools
install_services

trap stop_services EXIT
start_postgres
start_nats

heading "Tests that need more than Rust"
# Most of these wait for leases and timeouts in real time, so more run at once than there are cores.
cargo test --workspace -- --ignored --test-threads 4 "${without_data[@]}" --skip fault_run::

heading "The short fault runs"
# One at a time, since each counts any wait as a charge on a clock. The upgrade needs a build of the last release,
# which scripts/fault-run.sh makes.
cargo test --workspace --test api -- fault_run:: --ignored --test-threads 1 --skip upgrade_from_the_last_release

# What never reaches the database is not run again.
without_database=(command_line:: games:: openapi:: programs::contest programs::faults terminal:: variables:: web::)

# A module's name may also end another's, so tests are skipped by their whole names.
api_tests_without() {
    local pattern skipped
    pattern="^($(IFS='|' && echo "$*"))"
    mapfile -t skipped < <(cargo test --quiet --workspace --test api -- --list | sed -n 's/: test$//p' | grep -E "$pattern")
    cargo test --workspace --test api -- --exact "${skipped[@]/#/--skip=}"
}

# The cluster's run is on PostgreSQL too, so this one needs only what a single server does in its own way.
heading "The API tests of restarts and outages, on PostgreSQL"
cargo test --workspace --test api -- downtime:: expiry:: grace:: journal:: races:: restarts::

heading "The API tests, through a node that holds no rooms"
BOARDHALL_TEST_GATEWAY=$nats_url api_tests_without "${without_database[@]}"

# The API tests have just built this binary.
BOARDHALL=$(realpath "${CARGO_TARGET_DIR:-target}/debug/boardhall")
export BOARDHALL

heading "The descriptions, and the clients that are made from them"
scripts/generate.sh --check
install_clients
node --test clients/tests/*.test.js

heading "The browser tests"
npm run --prefix crates/server/web --silent e2e
