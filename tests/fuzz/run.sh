#!/usr/bin/env bash
# usage: tests/fuzz/run.sh [SECONDS] [TARGET...]
# Builds the fuzzers and runs each target, or those named, for that much CPU time (600). Exits with 1 after a finding.
# TRESTLE_FUZZ_FOLDER is where corpora, logs and findings are kept; TRESTLE_FUZZER names a program that is built already.
set -euo pipefail
root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
folder=${TRESTLE_FUZZ_FOLDER:-$root/build/fuzz}
fuzzer=${TRESTLE_FUZZER:-$root/build/sanitize/bin/trestle-fuzz}
export ASAN_OPTIONS=${ASAN_OPTIONS:-malloc_context_size=2:quarantine_size_mb=32}
export UBSAN_OPTIONS=${UBSAN_OPTIONS:-print_stacktrace=1}

# Runs one target until its time is up or it finds something, and prints a line about it.
fuzz() {
    local seconds=$1 target=$2 status=0 log cpu TIMEFORMAT='%U %S'
    mkdir -p "$folder/$target/corpus"
    log=$folder/$target/$(date +%Y%m%d-%H%M%S).log
    "$fuzzer" --target="$target" --write-seeds="$folder/$target/corpus"
    # With the edges of a whole level, libFuzzer's entropic schedule takes two thirds of the time.
    cpu=$({ time "$fuzzer" --target="$target" --cpu-seconds="$seconds" -timeout=0 -report_slow_units=100000 \
        -malloc_limit_mb=200 -detect_leaks=0 -print_final_stats=1 -print_funcs=0 -reload=0 -entropic=0 \
        -artifact_prefix="$folder/$target/" "$folder/$target/corpus" >"$log" 2>&1; } 2>&1) || status=1
    awk -v target="$target" -v cpu="$cpu" '
        $3 == "cov:" { edges = $4 }
        /^stat::number_of_executed_units/ { runs = $2 }
        /Test unit written to/ { finding = $NF }
        END {
            split(cpu, times)
            printf "%-10s %4d CPU s %8d runs %6d edges  %s\n", target, times[1] + times[2], runs, edges,
                finding ? "found " finding ", see " FILENAME : "nothing found"
        }' "$log" | tee -a "$folder/summary.txt"
    return "$status"
}

if [[ ${1:-} == --one ]]; then
    fuzz "$2" "$3"
    exit
fi

seconds=600
if [[ ${1:-} =~ ^[0-9]+$ ]]; then
    seconds=$1
    shift
fi
if [[ -z ${TRESTLE_FUZZER:-} ]]; then
    [[ -f $root/build/sanitize/build.ninja ]] || cmake -S "$root" --preset sanitize
    cmake --build "$root/build/sanitize" --parallel "$(nproc)" --target trestle-fuzz
fi
mapfile -t targets < <("$fuzzer")
for target in "$@"; do
    if [[ " ${targets[*]} " != *" $target "* ]]; then
        echo "there is no target $target; there are: ${targets[*]}" >&2
        exit 2
    fi
done
(($# == 0)) || targets=("$@")

# Every run writes files, so they are kept in memory where that can be done.
TMPDIR=$(mktemp -d -p /dev/shm 2>/dev/null || mktemp -d)
export TMPDIR
trap 'rm -rf "$TMPDIR"' EXIT
printf '%s\n' "${targets[@]}" | xargs -n 1 -P "$(nproc)" "${BASH_SOURCE[0]}" --one "$seconds" || exit 1
