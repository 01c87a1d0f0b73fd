#!/usr/bin/env bash
# Runs the tests that `cargo test --workspace` skips because they need more than Rust, and then the
# API tests again on PostgreSQL. It installs PostgreSQL and the pinned npm and PyPI packages if need
# be. Arguments go to the test binaries.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/lib/postgres.sh
source scripts/lib/tools.sh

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

use_node_tools
use_python_tools

trap stop_services EXIT
start_postgres

heading "Tests that need more than Rust"
cargo test --workspace -- --ignored "$@"

heading "The API tests, on PostgreSQL"
cargo test --workspace --test api -- "$@"
