#!/usr/bin/env bash
# The example bot for Catan is found better than the random one, through `pipe:`: simulate_pipe.sh BINARY
set -euo pipefail
server=$(realpath "$1")
cd "$(dirname "$0")/../../examples"

report=$("$server" simulate --kind catan --bots 'pipe:python3 catan_bot.py,pipe:python3 random_bot.py,random' \
    --paired --sprt 0,50 --games 300 --seed 1 --move-time-ms 60000 --json)
echo "$report"
jq -e '.comparison.sprt.verdict == "better" and all(.bots[]; .explanations == [])' <<<"$report"
