#!/usr/bin/env bash
# The strong bot plays a bot on the contest's own client, through `exec:`: simulate_exec.sh BINARY KIND
set -euo pipefail
server=$(realpath "$1")
cd "$(dirname "$0")/../.."
kind=$2
bot=examples/${kind/hase-und-igel/socha}_bot.py
replays=$(mktemp -d)
trap 'rm -rf "$replays"' EXIT

report=$("$server" simulate --kind "$kind" --bots "strong,exec:python3 $bot" \
    --games 2 --think-ms 20 --seed 1 --replays "$replays" --json)
echo "$report"
jq -e '.games == 2 and .wins[0] >= 1 and (.bots[1] | .crashes + .timeouts + .illegal_moves) == 0' <<<"$report"
[ "$(grep -l 'regular="true"' "$replays"/*.xml | wc -l)" = 2 ]
