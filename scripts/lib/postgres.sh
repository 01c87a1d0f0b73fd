# shellcheck shell=bash
# A private PostgreSQL for tests. Source this file, call start_postgres, and call stop_postgres on exit.

source "$(dirname "${BASH_SOURCE[0]}")/debian.sh"

# Prints the folder of PostgreSQL's server programs, or fails. Debian keeps them off the PATH.
find_postgres() {
    local initdb
    initdb=$(command -v initdb || compgen -G '/usr/lib/postgresql/*/bin/initdb' | sort -V | tail -n 1) || true
    [[ -n $initdb ]] && dirname "$(realpath "$initdb")"
}

install_postgres() {
    install_packages "PostgreSQL is missing; install it, and put initdb on the PATH" postgresql
}

# Runs one of PostgreSQL's programs, which refuse to run as root.
run_postgres() (
    cd "$postgres_folder" || exit
    if ((EUID == 0)); then
        exec setpriv --reuid=nobody --regid="$(id -g nobody)" --clear-groups "$BOARDHALL_TEST_POSTGRES_BIN/$1" "${@:2}"
    fi
    exec "$BOARDHALL_TEST_POSTGRES_BIN/$1" "${@:2}"
)

# Exports BOARDHALL_TEST_POSTGRES, the server's URL, and BOARDHALL_TEST_POSTGRES_BIN, its programs.
start_postgres() {
    find_postgres > /dev/null || install_postgres
    BOARDHALL_TEST_POSTGRES_BIN=$(find_postgres)
    export BOARDHALL_TEST_POSTGRES_BIN

    # Other users of this machine can reach the port, so it needs a password. SCRAM is slow in a debug build.
    local password port
    password=$(od -An -N16 -tx1 /dev/urandom | tr -d ' \n')
    postgres_folder=$(mktemp -d)
    echo "$password" > "$postgres_folder/password"
    ((EUID != 0)) || chown -R nobody "$postgres_folder"
    run_postgres initdb --pgdata=data --username=boardhall --pwfile=password --auth=md5 \
        --encoding=UTF8 --no-locale --no-sync > /dev/null
    # Tests that crash PostgreSQL start their own, so this one need not wait for the disk.
    cat >> "$postgres_folder/data/postgresql.conf" << 'SETTINGS'
listen_addresses = '127.0.0.1'
unix_socket_directories = ''
max_connections = 500
fsync = off
full_page_writes = off
wal_level = minimal
max_wal_senders = 0
autovacuum = off
jit = off

SETTINGS

    # PostgreSQL cannot pick a port itself; a taken one fails at once, and the next is tried.
    for _ in {1..5}; do
        port=$((20000 + RANDOM % 10000))
        if run_postgres pg_ctl start --pgdata=data --log=log --options="-p $port" --silent 2> /dev/null; then
            export BOARDHALL_TEST_POSTGRES="postgres://boardhall:$password@127.0.0.1:$port/postgres"
            return
        fi
    done
    echo "error: PostgreSQL did not start; its log follows" >&2
    cat "$postgres_folder/log" >&2
    return 1
}

stop_postgres() {
    [[ -d ${postgres_folder:-} ]] || return 0
    if [[ -f $postgres_folder/data/postmaster.pid ]]; then
        run_postgres pg_ctl stop --pgdata=data --mode=immediate --silent || true
    fi
    rm -rf "$postgres_folder"
}
