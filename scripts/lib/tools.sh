# Installs the pinned JavaScript and Python tools inside the repository, when they are missing or
# their list has changed. Source this from the repository's root.

require_program() {
    command -v "$1" > /dev/null || { echo "error: $1 is not installed; $2" >&2; exit 1; }
}

use_node_tools() {
    require_program npm "the checks need Node.js 20.19 or later"
    local folder
    for folder in crates/server/web clients/typescript; do
        if ! cmp -s "$folder/package-lock.json" "$folder/node_modules/.installed-lock.json"; then
            npm ci --prefix "$folder" --ignore-scripts --no-audit --no-fund
            cp "$folder/package-lock.json" "$folder/node_modules/.installed-lock.json"
        fi
    done
}

# Also puts the environment first on PATH, so that tests find its python3.
use_python_tools() {
    require_program python3 "the checks need Python 3.11 or later"
    local installed=.venv/installed-requirements.txt
    if ! cmp -s scripts/requirements.txt "$installed"; then
        python3 -m venv --clear .venv
        .venv/bin/python3 -m pip install --quiet --disable-pip-version-check --requirement scripts/requirements.txt
        cp scripts/requirements.txt "$installed"
    fi
    export PATH="$PWD/.venv/bin:$PATH"
}
