# shellcheck shell=bash
# A real UCI engine for tests. Source this file, and call use_stockfish.

source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# Exports BOARDHALL_TEST_STOCKFISH, the program, which Debian keeps off root's PATH.
use_stockfish() {
    BOARDHALL_TEST_STOCKFISH=$(find_or_install stockfish /usr/games)
    export BOARDHALL_TEST_STOCKFISH
}
