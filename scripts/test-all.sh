#!/usr/bin/env bash
# Runs the tests that `cargo test --workspace` skips because they need more than Rust: the rules
# checked against the reference data in ../shared/data. Arguments go to the test binaries.
set -euo pipefail
cd "$(dirname "$0")/.."

if [[ ! -d ../shared/data ]]; then
    echo "error: the reference data is missing; expected it in ../shared/data" >&2
    exit 1
fi

cargo test --workspace -- --ignored "$@"
