# shellcheck shell=bash disable=SC2154
# The group of scripts/bench for what has no peer. That script sets the variables used here.

# alone WORK COMMAND...: one row, for a command that prints seconds.
alone() {
  local round
  for ((round = 0; round < 3; round++)); do
    "${@:2}"
  done >"$work/ours"
  awk -v work="$1" -v time="$(median "$work/ours")" 'BEGIN { printf "| %s | %.3f ms |\n", work, time * 1000 }'
}

timed_glconform() {
  wall 0 "${two_cores[@]}" "$glconform" "$@"
}

# The peak memory, in KiB, that a process has had.
peak_memory() {
  awk '/^VmHWM/ { print $2 }' "/proc/$1/status" 2>/dev/null || true
}

# whole_run WORK ARGS...: one row with the time, and the peak memory of glconform and of any player.
whole_run() {
  local start=$EPOCHREALTIME harness=0 player=0 pid each memory
  "${two_cores[@]}" "$glconform" run -j 2 --out "$work/out" "${@:2}" >"$work/output" 2>&1 &
  pid=$!
  while memory=$(peak_memory "$pid") && [[ $memory ]]; do
    harness=$memory
    for each in $(pgrep -P "$pid"); do
      memory=$(peak_memory "$each")
      player=$((${memory:-0} > player ? memory : player))
    done
    sleep 0.25
  done
  wait "$pid" || fail "$1 failed: $(tail -n 5 "$work/output")"
  awk -v work="$1" -v start="$start" -v end="$EPOCHREALTIME" -v harness="$harness" -v player="$player" 'BEGIN {
    printf "| %s | %.1f s; glconform %d MB, a player %d MB |\n", work, end - start, harness / 1024, player / 1024 }'
}

# Ten copies of the suite, each below a folder of its own.
write_tenfold_suite() {
  local copy area
  mkdir -p "$work/tenfold"
  for copy in {0..9}; do
    mkdir -p "$work/tenfold/cases/copy$copy" "$work/tenfold/goldens"
    cp -r "$root/goldens" "$work/tenfold/goldens/copy$copy"
    for area in "$root"/cases/*/; do
      [[ $area == */lib/ || $area == */rules/ ]] || cp -r "$area" "$work/tenfold/cases/copy$copy"
    done
  done
}

bench_rest() {
  local large=(--cases "$work/tenfold/cases" --goldens "$work/tenfold/goldens") kind count
  write_tenfold_suite
  printf '\n| Work | Time |\n|-|-:|\n'
  whole_run "run, the suite"
  alone "report, the suite" timed_glconform report "$work/out" --out "$work/merged"
  whole_run "run, ten times the suite" "${large[@]}"
  alone "report, ten times the suite" timed_glconform report "$work/out" --out "$work/merged"
  alone "list, the suite" timed_glconform list
  alone "list, ten times the suite" timed_glconform list "${large[@]:0:2}"
  alone "show, one case" timed_glconform show clear.scissor.ignored
  alone "accept --check, one case" timed_glconform accept --check clear.scissor.ignored
  alone "accept --check, the suite" timed_glconform accept --check
  alone "run, the suite on the reference" timed_glconform run --driver reference --out "$work/out"
  for kind in depth-sort texture-sort text display-opcodes display-text; do
    for count in 1000 100000; do
      alone "$kind, $count sprites, no-op driver" on_noop bench_library "$kind" "$count"
    done
  done
  for kind in upload readback; do
    for count in 16 512; do
      alone "$kind, $count×$count, llvmpipe" on_llvmpipe bench_library "$kind" "$count"
    done
  done
}
