# shellcheck shell=bash
# Every program that the tests need, beyond the toolchains.

source "$(dirname "${BASH_SOURCE[0]}")/chromium.sh"
source "$(dirname "${BASH_SOURCE[0]}")/nats.sh"
source "$(dirname "${BASH_SOURCE[0]}")/postgres.sh"
source "$(dirname "${BASH_SOURCE[0]}")/stockfish.sh"

# Installs those that are missing, and exports their paths.
install_services() {
    use_chromium
    use_nats
    use_stockfish
        find_postgres > /dev/null || install_postgres
    BOARDHALL_TEST_PEBBLE=$(find_or_install pebble /usr/bin)
    BOARDHALL_TEST_PGBOUNCER=$(find_or_install pgbouncer /usr/sbin)
        # Debian 12 has it in the package of the whole server.
    command -v promtool > /dev/null || install_packages "promtool is missing; install Prometheus" prometheus
    export BOARDHALL_TEST_PEBBLE BOARDHALL_TEST_PGBOUNCER
}
