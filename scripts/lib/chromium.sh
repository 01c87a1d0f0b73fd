# shellcheck shell=bash
# The browser for the tests in crates/server/web/tests. Source this file, and call use_chromium.

source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# Exports CHROMIUM, the browser's path, unless it is set already.
use_chromium() {
    [[ -z ${CHROMIUM:-} ]] || return 0
    command -v chromium > /dev/null || install_chromium
    CHROMIUM=$(command -v chromium)
    export CHROMIUM
}

install_chromium() {
    install_packages "Chromium is missing; install it, and set CHROMIUM to its path" \
        chromium fonts-dejavu-core fonts-noto-core
}
