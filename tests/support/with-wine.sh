#!/usr/bin/env bash
# usage: with-wine.sh PREFIX COMMAND...
# Runs a command with a Wine of its own, kept in PREFIX. It needs a display.
set -euo pipefail
export WINEPREFIX=$1 WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8
# Or QtTest would write to the debugger. Wine passes a QT_ variable on only with this prefix.
export WINEQT_ASSUME_STDERR_HAS_CONSOLE=1
unset QT_QPA_PLATFORM
shift
if [[ ! -d $WINEPREFIX ]]; then
    wine wineboot --init
    # Wine has none of the fonts of Windows.
    for font in 'Segoe UI' 'MS Shell Dlg 2' Tahoma; do
        wine reg add 'HKCU\Software\Wine\Fonts\Replacements' /v "$font" /d 'DejaVu Sans' /f >/dev/null
    done
    wineserver --wait
fi
# Started here, or the first program would pass its pipes on to the services, which never close them.
wineserver --persistent
trap 'wineserver --kill' EXIT
wine wineboot </dev/null >/dev/null 2>&1
# In memory, as on Linux: the suites flush thousands of files.
[[ ! -w /dev/shm ]] || wine reg add 'HKCU\Environment' /v TMP /d 'Z:\dev\shm' /f >/dev/null
"$@"
