# shellcheck shell=bash
# Installing what the tests need.

# install_packages ADVICE PACKAGE...     ADVICE is the error where there is no apt.
install_packages() {
    if ! command -v apt-get > /dev/null; then
        echo "error: $1" >&2
        return 1
    fi
    local as_root=(env DEBIAN_FRONTEND=noninteractive)
    ((EUID == 0)) || as_root=(sudo "${as_root[@]}")
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" apt-get install -qq --yes --no-install-recommends "${@:2}"
}

# find_or_install PROGRAM FOLDER     Prints its path. FOLDER is where Debian's package of that name puts it.
find_or_install() {
    local search=$PATH:$2
    PATH=$search command -v "$1" && return
    install_packages "$1 is missing; install it, and put it on the PATH" "$1" >&2 && PATH=$search command -v "$1"
}
