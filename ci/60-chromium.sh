#!/usr/bin/env bash
# The one set of goldens on real WebGL, and that no browser or profile outlives its player.
set -euo pipefail
scripts/setup-chromium

TMPDIR=$(mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT

expect_nothing_left() {
  for _ in {1..100}; do
    if [[ -z $(ls -A "$TMPDIR") ]] && ! grep -qsF -- "--user-data-dir=$TMPDIR/" /proc/[0-9]*/cmdline; then
      return
    fi
    sleep 0.1
  done
  echo "a browser or its profile is left in $TMPDIR after $1"
  return 1
}

build/bin/glconform run --driver chromium --baseline ci/baselines/chromium.csv --out build/drivers/chromium
expect_nothing_left "a run"

coproc player { GLCONFORM_PROFILE=webgl2 exec build/libexec/glconform/glconform-player-easygl --driver chromium; }
grep -qx ready <&"${player[0]}"
# shellcheck disable=SC2154 # coproc sets it
{ kill -KILL "$player_PID" && wait; } 2>/dev/null
expect_nothing_left SIGKILL
