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
git ls-files -z '*.py' ':!tests' | xargs -0 mypy --strict --ignore-missing-imports

use_npm_tools
npm run --silent lint
