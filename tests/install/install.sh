#!/usr/bin/env bash
# Installs the crate outside the checkout, from its package file and from a Git URL, and checks that each is whole.
set -euo pipefail
cd "$(dirname "$0")/../.."
checkout=$PWD
folder=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$folder"' EXIT

install_from() {
    # Unoptimised, since only what the source holds is in question.
    CARGO_PROFILE_DEV_OPT_LEVEL=0 cargo install --quiet --locked --debug --force --target-dir target --root installed "$@"
}

fetch() { curl -sS --fail-with-body "$url$1" "${@:2}"; }

check() {
    exec 3< <(exec installed/bin/spielleiter --listen 127.0.0.1:0 2>log)
    server=$!
    read -r greeting <&3
    url=${greeting##* }

    id=$(fetch /v1/games -d '{"kind": "catan"}' | jq -r .id)
    fetch "/v1/games/$id/board" | grep Catan >/dev/null
    fetch /openapi.json | jq -e .paths >/dev/null
    fetch /docs -L | grep -i swagger >/dev/null
    script=$(fetch / | grep -o 'app/[a-z/-]*\.js')
    fetch "/$script" | grep import >/dev/null
    kill "$server"
    wait "$server"
    server=
    echo "ok    installed from $1, it serves a game, /docs and the web app"
}

cargo package --quiet --locked --no-verify --allow-dirty --target-dir "$folder/packaging"
cd "$folder"
tar -xzf packaging/package/spielleiter-*.crate
install_from --path spielleiter-*/
# What the program serves must be inside it.
rm -rf spielleiter-*/
check "the package"

install_from --git "file://$checkout" spielleiter
check "a Git URL"
