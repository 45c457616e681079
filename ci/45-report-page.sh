#!/usr/bin/env bash
# Uses index.html, with 20,000 cells and no other file beside it, in headless Chromium.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source scripts/lib/common.sh

install_packages chromium
build write_sample_report

scratch=$(mktemp -d)
browser=
finish() {
  if [[ $browser ]]; then
    kill "$browser" 2>/dev/null || true
    wait "$browser" || true
  fi
  # Chromium's children may write to its profile for a moment longer.
  rm -rf "$scratch" 2>/dev/null || { sleep 2 && rm -rf "$scratch"; }
}
trap finish EXIT

build/harness/tests/report/write_sample_report "$scratch/report"
{
  cat "$scratch/report/index.html"
  echo '<script>'
  cat harness/tests/report/page_test.js
  echo '</script>'
} >"$scratch/test.html"

flags=(
  --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking
  --disable-component-update --disable-sync --enable-logging=stderr "--window-size=1400,900"
  "--user-data-dir=$scratch/profile"
)
((EUID != 0)) || flags+=(--no-sandbox)
timeout 120 chromium "${flags[@]}" "file://$scratch/test.html" >"$scratch/log" 2>&1 &
browser=$!
until grep -qsE 'page test: end|Uncaught' "$scratch/log" || ! kill -0 "$browser" 2>/dev/null; do
  sleep 0.2
done

sed -n 's/.*CONSOLE[^"]*"\(.*\)", source.*/\1/p' "$scratch/log" | tee "$scratch/console"
if grep -qv '^page test: ' "$scratch/console" || ! grep -q 'end: passed' "$scratch/console"; then
  tail "$scratch/log" >&2
  exit 1
fi
