#!/usr/bin/env bash
# Installs the last commit in the two ways that a user can: with `cargo install --git`, and from the
# crates that `cargo package` makes. With its sources deleted, each binary must serve the web client
# and play a game from an empty folder. Needs curl and jq.
#
#   scripts/check-install.sh [git] [crates]      both, if neither is named
#
# PROFILE=dev is quicker than the default, release, and CARGO_TARGET_DIR reuses an earlier build.
# KEEP=FILE saves the installed binary, for scripts/check-image.sh.
set -euo pipefail
shopt -s inherit_errexit
cd "$(dirname "$0")/.."
source scripts/lib/smoke.sh

repository=$PWD
commit=$(git rev-parse HEAD)
work=$(mktemp -d)
server=
trap '[[ -z $server ]] || kill "$server"; rm -rf "$work"' EXIT
CARGO_TARGET_DIR=$(realpath -m "${CARGO_TARGET_DIR:-$work/target}")
export CARGO_TARGET_DIR
unset "${!BOARDHALL_@}"

flags=(--profile "${PROFILE:-release}")
if [[ ${PROFILE:-} == dev ]]; then
    # A debug build would read the web client from its sources.
    flags+=(--features rust-embed/debug-embed)
    # A crate has none of the workspace's profile, and without it would reuse nothing.
    flags+=(--config 'profile.dev.debug="line-tables-only"' --config 'profile.dev.package."*".debug=false')
fi

install_from_git() {
    cargo install --locked --root "$work/git" "${flags[@]}" --git "file://$origin" boardhall
    # Cargo keeps the sources that it fetched, under the last part of their URL.
    rm -rf "${CARGO_HOME:-$HOME/.cargo}"/git/{checkouts,db}/"${work##*/}"-*
}

install_from_crates() {
    local sources=$work/sources crate file patches=()
    (cd "$origin" && cargo package --locked --workspace --no-verify --target-dir "$work/packaged")
    for crate in boardhall-core boardhall-bots boardhall-tournament boardhall-migrations boardhall-client-files boardhall; do
        mkdir -p "$sources/$crate"
        tar -xmf "$work/packaged/package/$crate"-[0-9]*.crate --strip-components=1 -C "$sources/$crate"
        for file in README.md LICENSE-MIT LICENSE-APACHE; do
            [[ -s $sources/$crate/$file ]] || fail "the $crate crate has no $file"
        done
        # No registry has the libraries, so their unpacked crates take its place.
        [[ $crate == boardhall ]] || patches+=(--config "patch.crates-io.$crate.path='$sources/$crate'")
    done
    cargo install --locked --root "$work/crates" "${flags[@]}" "${patches[@]}" --path "$sources/boardhall"
    rm -rf "$sources"
}

check_binary() {
    local folder url match
    folder=$(mktemp -d -p "$work")
    : > "$work/log"
    (cd "$folder" && exec "$1" --listen 127.0.0.1:0) &> "$work/log" &
    server=$!
    url=$(await_url "$server" "$work/log")
    check_web_client "$url" "$origin/crates/server/web/static"
    match=$(play_a_game "$url")
    check_game "$url" "$match"
    kill "$server"
    wait "$server" || fail "the server did not stop cleanly: $(< "$work/log")"
    server=
}

origin=$work/${work##*/}
git init --quiet "$origin"
git -C "$origin" pull --quiet "$repository" "$commit"
cd "$work"

(($#)) || set -- git crates
for way in "$@"; do
    [[ $way == git || $way == crates ]] || fail "expected git or crates, not $way"
    "install_from_$way"
    check_binary "$work/$way/bin/boardhall"
    [[ -z ${KEEP:-} ]] || (cd "$repository" && cp "$work/$way/bin/boardhall" "$KEEP")
    echo "ok: installed from $way, it serves the web client and plays a game"
done
