# Builds the client libraries' packages, and installs them in a folder outside the repository, as a user would. It
# generates two more clients there, from openapi.yaml alone. Source this from the repository's root, after tools.sh.

install_clients() {
    local folder root=$PWD
    folder=$(mktemp -d)
    export BOARDHALL_TEST_CLIENTS=$folder

    cp examples/app/*.js examples/app/package.json examples/player.* clients/tests/programs/* "$folder"
    (cd clients/typescript && npm pack --silent --pack-destination "$folder" > /dev/null)
    npm pkg delete dependencies.boardhall --prefix "$folder"
    npm install --prefix "$folder" --silent --ignore-scripts --no-audit --no-fund "$folder"/boardhall-*.tgz openapi-fetch@0.17.0

    cp -RL clients/python "$folder/source"
    python3 -m build --outdir "$folder" "$folder/source" > "$folder/build.log" 2>&1 || { cat "$folder/build.log"; return 1; }
    python3 -m venv "$folder/venv"
    "$folder/venv/bin/pip" install --quiet --disable-pip-version-check --constraint scripts/requirements.txt \
        "$folder"/boardhall-*.whl attrs httpx python-dateutil

    "$root/crates/server/web/node_modules/.bin/openapi-typescript" openapi.yaml --output "$folder/api.d.ts" > /dev/null
    (cd "$folder" && openapi-python-client generate --path "$root/openapi.yaml" --meta none --output-path api --fail-on-warning > /dev/null)
}

remove_clients() {
    rm -rf "${BOARDHALL_TEST_CLIENTS:-}"
}
