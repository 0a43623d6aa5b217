#!/usr/bin/env bash
# Plays Catan's strong bot against that of 1.0.0, with the same time for each move.
# Usage: scripts/against-release.sh GAMES SEATS MILLISECONDS with-offers|without-offers
set -euo pipefail
cd "$(dirname "$0")/.."

# The last commit with the bot of 1.0.0: its search and its weights, on rules that also seat five and six.
OLD_BOT=be65a31

copy=target/against-release/source
rm -rf $copy
mkdir -p $copy
git archive HEAD | tar -x -C $copy
old=$copy/src/games/catan/game/old_bot
mkdir $old
git archive $OLD_BOT:src/games/catan/game/bot | tar -x -C $old
cp scripts/against_release.rs $old/tests.rs
sed -i.bak 's/^ *largest_army_holder: .*/& memory: game.memory,/' $old/knowledge.rs
echo '#[cfg(test)] mod old_bot;' >>$copy/src/games/catan/game/mod.rs

cd $copy
MATCH="$*" cargo test --release --target-dir .. --lib old_bot -- --nocapture
