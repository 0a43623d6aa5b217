#!/usr/bin/env bash
# Fills fuzz/corpus with what a real server writes: seed.sh BINARY
set -euo pipefail
server=$(realpath "$1")
folder=$(mktemp -d)
mkdir -p "$(dirname "$0")"/corpus/{stream,import,answer}
cd "$(dirname "$0")/corpus"
exec 3< <(exec "$server" --listen 127.0.0.1:0 --database "sqlite:$folder/games.db" --log-level warn)
trap 'kill $!; rm -rf "$folder"' EXIT
url=$(sed -n '/listens on /{s/.*listens on //p;q}' <&3)

# Plays so many moves in a new game of that kind, and leaves it in `game` and `owner`.
play() {
    local new
    new=$(curl -fsS "$url/v1/games" -d "{\"kind\": \"$1\", \"seed\": $2}")
    game=$url/v1/games/$(jq -r .id <<<"$new")
    owner="Authorization: Bearer $(jq -r .tokens.owner <<<"$new")"
    for _ in $(seq "$2"); do
        curl -fsS "$game/legal-moves" -H "$owner" | jq '.moves[0]' | curl -fsS "$game/moves" -H "$owner" -d @- >/dev/null
    done
}

for kind in hase-und-igel piranhas blokus catan catan-island; do
    for moves in 0 3 20; do
        play "$kind" "$moves"
        curl -fsS "$game/export" -H "$owner" -o "import/$kind-$moves.json"
        curl -fsS "$game/legal-moves" -H "$owner" | jq -c '.moves[0]' >"answer/$kind-$moves"
    done
done

for kind in piranhas blokus; do
    play "$kind" 2
    curl -fsS "$game/resign" -H "$owner" -d '{"seat": "one"}' >/dev/null
    curl -fsS "$game/export?format=xml" -o "import/$kind.xml"
    { printf a; curl -fsS "$game/board?format=xml" "$game/result?format=xml"; } >"stream/$kind"
done

play hase-und-igel 3
for action in pause resume undo; do
    curl -fsS -X POST "$game/$action" -H "$owner" >/dev/null
done
curl -fsS "$game/resign" -H "$owner" -d '{"seat": "one"}' >/dev/null
curl -fsS "$game/export" -o import/resigned.json
curl -fsS "$game/export?format=xml" -o import/resigned.xml
gzip -kf import/resigned.xml

# The first byte of each is the size of its pieces.
{ printf a; curl -fsS "$game/board?format=xml"; } >stream/memento
{ printf b; curl -fsS "$game/result?format=xml"; } >stream/result
cat >stream/bot <<'END'
<?xml version="1.0"?><protocol><join gameType='swc_2025_hase_und_igel' /><joinRoom roomId="r"/>
<room roomId="r"><data class="advance" distance="2"><card>EAT&#95;<![CDATA[SALAD]]></card></data></room>
<!-- a > b --><data class="exchangecarrots" amount="-10"/><close/></protocol>
END
cat >stream/moves <<'END'
m<data class="move"><from x="0" y="2"/><direction>UP_RIGHT</direction></data>
<data class="sc.plugin2027.SkipMove"><color>GREEN</color></data>
<data class="sc.plugin2027.SetMove"><piece color="BLUE" kind="MONO" rotation="LEFT"><position x="1" y="0"/></piece></data>
END
cat >stream/admin <<'END'
<protocol><authenticate password="p"/><prepare pause="true"><slot displayName="a&amp;b" reserved="true"/></prepare>
<prepared roomId="r"><reservation>c</reservation></prepared><pause roomId="r" pause="false"/>
<errorpacket message="m"><originalRequest class="step" roomId="r"/></errorpacket>
<data class="error" message="m"><originalMessage class="fallback"/></data>
END
