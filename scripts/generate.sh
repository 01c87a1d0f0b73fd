#!/usr/bin/env bash
# Writes the API's two descriptions from the code, and the client libraries' types from those.
# With --check, it fails instead if any of them is out of date.
set -euo pipefail
cd "$(dirname "$0")/.."

source scripts/lib/tools.sh
use_node_tools
use_python_tools

boardhall=${BOARDHALL:-${CARGO_TARGET_DIR:-target}/debug/boardhall}
[[ -n ${BOARDHALL:-} ]] || cargo build --quiet --workspace --bins

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
typescript=clients/typescript/boardhall/schema.d.ts
python=clients/python/boardhall/schemas.py
mkdir -p "$work/${typescript%/*}" "$work/${python%/*}"

"$boardhall" openapi > "$work/openapi.yaml"
"$boardhall" asyncapi > "$work/asyncapi.yaml"
crates/server/web/node_modules/.bin/openapi-typescript "$work/openapi.yaml" --output "$work/$typescript" > /dev/null
datamodel-codegen --input "$work/openapi.yaml" --input-file-type openapi --output "$work/$python" \
    --output-model-type typing.TypedDict --target-python-version 3.10 --enum-field-as-literal all --strict-nullable \
    --custom-file-header '"""The types of the API, generated from openapi.yaml. Do not edit."""' \
    --no-use-closed-typed-dict --formatters builtin
ruff check --quiet --config .ruff.toml --fix "$work/$python"
ruff format --quiet --config .ruff.toml "$work/$python"

for file in openapi.yaml asyncapi.yaml "$typescript" "$python"; do
    if [[ ${1:-} != --check ]]; then
        cp "$work/$file" "$file"
    elif ! cmp -s "$work/$file" "$file"; then
        echo "error: $file is out of date; run scripts/generate.sh" >&2
        exit 1
    fi
done
