#!/usr/bin/env bash
# The suite must catch each named mutant, and each must still apply to the renderer.
set -euo pipefail

scripts/mutate named
