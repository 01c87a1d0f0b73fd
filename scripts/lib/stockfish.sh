# shellcheck shell=bash
# A real UCI engine for tests. Source this file, and call use_stockfish.

source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# Exports BOARDHALL_TEST_STOCKFISH, the program, which Debian keeps off root's PATH.
use_stockfish() {
    local search=$PATH:/usr/games
    if ! PATH=$search command -v stockfish > /dev/null; then
        install_packages "Stockfish is missing; install it, and put it on the PATH" stockfish
    fi
    BOARDHALL_TEST_STOCKFISH=$(PATH=$search command -v stockfish)
    export BOARDHALL_TEST_STOCKFISH
}
