#!/usr/bin/env bash
# Runs the tests that `cargo test --workspace` skips because they need more than Rust, and then the
# API tests again on PostgreSQL, which it installs if need be. Arguments go to the test binaries.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/lib/postgres.sh

stop_services() {
    stop_postgres
}

heading() {
    printf '\n--> %s\n' "$1"
}

if [[ ! -d ../shared/data ]]; then
    echo "error: the reference data is missing; expected it in ../shared/data" >&2
    exit 1
fi

trap stop_services EXIT
start_postgres

heading "Tests that need more than Rust"
cargo test --workspace -- --ignored "$@"

heading "The API tests, on PostgreSQL"
cargo test --workspace --test api -- "$@"
