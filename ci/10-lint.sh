#!/usr/bin/env bash
# Formats and lints all C, Lua and shell.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source scripts/lib/common.sh
install_packages clang-format clang-tidy lua-check shellcheck libosmesa6-dev libsdl2-dev

# With these installed, the optional programs get their compile commands too.
build_in build -DGLCONFORM_WERROR=ON

git ls-files -z '*.c' '*.h' | xargs -0 clang-format --dry-run --Werror
git ls-files -z '*.lua' | xargs -0 luacheck --quiet
git grep -lzE '^(#!/usr/bin/env bash|# shellcheck shell=)' -- ':!*.md' | xargs -0 shellcheck --external-sources
git ls-files -z '*.c' | xargs -0 -n 4 -P "$(nproc)" clang-tidy -p build --quiet 2>&1 |
  { grep -v 'warnings\? generated\.$' || true; }
