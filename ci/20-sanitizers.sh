#!/usr/bin/env bash
# The unit tests and the whole suite under ASan, UBSan and the leak check.
set -euo pipefail
# shellcheck source=scripts/lib/common.sh
source scripts/lib/common.sh

build_in build-sanitize -DGLCONFORM_SANITIZE=ON -DCMAKE_BUILD_TYPE=Debug -DCMAKE_C_FLAGS_DEBUG='-O1 -g1'
# GLib's own allocator would hide leaks and overruns.
G_SLICE=always-malloc ctest --test-dir build-sanitize --parallel "$(nproc)" --output-on-failure
