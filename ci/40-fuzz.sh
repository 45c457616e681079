#!/usr/bin/env bash
# Random scripts on every profile must agree with the CPU reference. The seed is fixed, so a failure
# here comes from the change under test; docs/fuzzing.md has the long run.
set -euo pipefail

build/bin/glconform fuzz --seed 1 --count 30 --out build/fuzz-finds
