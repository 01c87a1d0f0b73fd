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
