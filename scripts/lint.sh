#!/usr/bin/env bash
# Checks the formatting, and runs each language's linter and type checker.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=scripts/tools.sh
source scripts/tools.sh

cargo fmt --check
cargo clippy --all-targets -- -D warnings
# Unlike RUSTFLAGS, a flag given here does not rebuild the dependencies.
cargo clippy --lib -- --cfg fuzzing -D warnings
RUSTDOCFLAGS="-D warnings" cargo doc --no-deps --lib
python3 scripts/check_imports.py

git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources

use_python_tools scripts/requirements.txt
ruff check
git ls-files -z '*.py' ':!tests' ':!examples/blokus_bot.py' ':!examples/piranhas_bot.py' | xargs -0 mypy --strict --ignore-missing-imports
for kind in blokus piranhas; do
    # Against its own season's version of the contest's client.
    (use_python_tools "tests/bots/$kind/requirements.txt" && mypy --strict --python-executable "$(command -v python3)" "examples/${kind}_bot.py")
done

use_npm_tools
npm run --silent lint
