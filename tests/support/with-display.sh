#!/usr/bin/env bash
# Runs a command on a display of its own, with a window manager so that windows get the keyboard.
set -euo pipefail
if [[ ${1:-} != --inside ]]; then
    exec xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24 -noreset' "$0" --inside "$@"
fi
shift
home=$(mktemp -d)
export XDG_CONFIG_HOME=$home/config XDG_DATA_HOME=$home/data XDG_RUNTIME_DIR=$home QT_QPA_PLATFORM=xcb
# Qt3D, D-Bus and Mesa leak, with stacks too short to tell their leaks from ours.
export LSAN_OPTIONS=detect_leaks=0
openbox >/dev/null 2>&1 &
manager=$!
trap 'kill "$manager" 2>/dev/null; rm -rf "$home"' EXIT
for _ in {1..100}; do
    xprop -root _NET_SUPPORTING_WM_CHECK | grep -q 'window id' && break
    sleep 0.05
done
"$@"
