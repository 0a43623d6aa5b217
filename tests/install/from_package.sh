#!/usr/bin/env bash
# Installs the crate from its package file, outside the checkout, and checks that nothing is missing from it.
set -euo pipefail
cd "$(dirname "$0")/../.."
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$folder"' EXIT

cargo package --locked --no-verify --allow-dirty --target-dir "$folder/packaging"
tar -xzf "$folder"/packaging/package/spielleiter-*.crate -C "$folder"
cd "$folder"
# Unoptimised, since only what the package holds is in question.
CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo install --locked --debug --path spielleiter-*/ --root installed
# What the program serves must be inside it.
rm -rf spielleiter-*/

exec 3< <(exec installed/bin/spielleiter --listen 127.0.0.1:0 2>log)
server=$!
read -r greeting <&3
url=${greeting##* }
fetch() { curl -sS --fail-with-body "$url$1" "${@:2}"; }

id=$(fetch /v1/games -d '{"kind": "catan"}' | jq -r .id)
fetch "/v1/games/$id/board" | grep Catan >/dev/null
fetch /openapi.json | jq -e .paths >/dev/null
fetch /docs -L | grep -i swagger >/dev/null
script=$(fetch / | grep -o 'app/[a-z/-]*\.js')
fetch "/$script" | grep import >/dev/null
echo "ok    the installed package serves a game, /docs and the web app"
