# shellcheck shell=bash
# The browser for the tests in e2e/. Source this file, and call use_chromium.

# Exports CHROMIUM, the browser's path, unless it is set already.
use_chromium() {
    [[ -z ${CHROMIUM:-} ]] || return 0
    command -v chromium > /dev/null || install_chromium
    CHROMIUM=$(command -v chromium)
    export CHROMIUM
}

install_chromium() {
    if ! command -v apt-get > /dev/null; then
        echo "error: Chromium is missing; install it, and set CHROMIUM to its path" >&2
        return 1
    fi
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends chromium fonts-dejavu-core fonts-noto-core
}
