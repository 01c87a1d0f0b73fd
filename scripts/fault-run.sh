#!/usr/bin/env bash
# The long fault run: some ten minutes of kills, freezes, outages and cut commits under load, on
# loopback only. Prints the totals of each part. Arguments go to the test binary.
set -euo pipefail
cd "$(dirname "$0")/.."

export FAULT_RUN_KILLS="${FAULT_RUN_KILLS:-100}" # on each engine
export FAULT_RUN_CRASHES="${FAULT_RUN_CRASHES:-20}"
export FAULT_RUN_CUTS="${FAULT_RUN_CUTS:-60}"
export FAULT_RUN_CLUSTER="${FAULT_RUN_CLUSTER:-54}"
export FAULT_RUN_SEED="${FAULT_RUN_SEED:-$RANDOM}"

source scripts/lib/nats.sh
source scripts/lib/postgres.sh
use_nats
find_postgres > /dev/null || install_postgres
BOARDHALL_TEST_POSTGRES_BIN=$(find_postgres)
export BOARDHALL_TEST_POSTGRES_BIN

echo "FAULT_RUN_SEED=$FAULT_RUN_SEED"
cargo test --workspace --test api -- fault_run:: --include-ignored --nocapture "$@"
