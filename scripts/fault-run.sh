#!/usr/bin/env bash
# The long fault run, on a release build: some fifteen minutes of kills, freezes, outages and cuts under load, and an
# upgrade from the last release, on loopback only. Prints the totals of each part. Arguments go to the test binary.
set -euo pipefail
cd "$(dirname "$0")/.."

last_release=ab753c6

export FAULT_RUN_KILLS="${FAULT_RUN_KILLS:-100}" # on each engine
export FAULT_RUN_CRASHES="${FAULT_RUN_CRASHES:-20}"
export FAULT_RUN_CUTS="${FAULT_RUN_CUTS:-60}"
export FAULT_RUN_CLUSTER="${FAULT_RUN_CLUSTER:-66}"
export FAULT_RUN_SEED="${FAULT_RUN_SEED:-$RANDOM}"

source scripts/lib/nats.sh
source scripts/lib/postgres.sh
use_nats
find_postgres > /dev/null || install_postgres
BOARDHALL_TEST_POSTGRES_BIN=$(find_postgres)
target=$(realpath "${CARGO_TARGET_DIR:-target}")

if [[ -z ${BOARDHALL_TEST_BINARY:-} ]]; then
    cargo build --release --locked --package boardhall
    BOARDHALL_TEST_BINARY=$target/release/boardhall
fi
if [[ -z ${FAULT_RUN_RELEASE:-} ]]; then
    source=$(mktemp -d)
    trap 'rm -rf "$source"' EXIT
    git archive "$last_release" | tar -x -C "$source"
    cargo build --release --locked --package boardhall --manifest-path "$source/Cargo.toml" --target-dir "$target/$last_release"
    FAULT_RUN_RELEASE=$target/$last_release/release/boardhall
fi
export BOARDHALL_TEST_POSTGRES_BIN BOARDHALL_TEST_BINARY FAULT_RUN_RELEASE

echo "FAULT_RUN_SEED=$FAULT_RUN_SEED"
cargo test --workspace --test api -- fault_run:: --include-ignored --nocapture "$@"
