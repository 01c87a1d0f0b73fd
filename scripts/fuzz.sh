#!/usr/bin/env bash
# Fuzzes the parsers one after another. Needs stable Rust and a C++ compiler.
#
#   scripts/fuzz.sh [SECONDS [TARGET...]]     the default is 60 seconds for each target
#
# A failing input is saved in crates/core/fuzz/artifacts. To reproduce it, pass it to the target's binary.
set -euo pipefail
cd "$(dirname "$0")/../crates/core/fuzz"

seconds="${1:-60}"
targets=("${@:2}")
((${#targets[@]})) || targets=(fen san pgn position_string betza)
[[ $seconds =~ ^[1-9][0-9]*$ ]] || { echo "usage: $0 [SECONDS [TARGET...]]" >&2; exit 2; }
for target in "${targets[@]}"; do
    [[ -f seeds/$target.txt ]] || { echo "there is no fuzz target named $target" >&2; exit 2; }
done

# Naming the host keeps these flags away from build scripts. The code has no `unsafe` to sanitize.
host=$(rustc --print host-tuple)
RUSTFLAGS="--cfg fuzzing -Cpasses=sancov-module -Cllvm-args=-sanitizer-coverage-level=4 \
-Cllvm-args=-sanitizer-coverage-inline-8bit-counters -Cllvm-args=-sanitizer-coverage-pc-table \
-Cllvm-args=-sanitizer-coverage-trace-compares" \
    cargo build --release --target "$host" --target-dir target

status=0
mkdir -p artifacts
for target in "${targets[@]}"; do
    # Each line of a seed file is one input, with backslash escapes.
    mkdir -p "corpus/$target"
    count=0
    while IFS= read -r seed; do
        printf '%b' "$seed" > "corpus/$target/seed-$((++count))"
    done < "seeds/$target.txt"

    echo "== $target"
    "target/$host/release/$target" "corpus/$target" -max_total_time="$seconds" -max_len=512 -timeout=10 \
        -artifact_prefix="artifacts/$target-" -verbosity=0 -print_final_stats=1 || status=1
done
exit "$status"
