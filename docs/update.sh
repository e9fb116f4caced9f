#!/usr/bin/env bash
# Remakes the manual's pictures and its shortcut table from the programs in $1. Run it as ./dev docs.
set -euo pipefail
programs=$1
cd "$(dirname "${BASH_SOURCE[0]}")"
mkdir -p images
demos=$XDG_DATA_HOME/trestle/demo
"$programs/trestle-cli" demo "$demos" >/dev/null

{
    printf '# Commands and keys\n\nHelp › Shortcuts changes them, and Ctrl+Shift+P finds any command by name. '
    printf 'Arrow keys, PgUp, PgDown and End\nact on the level only while the viewport has the focus. '
    printf 'The editor writes this table itself.\n\n'
    "$programs/trestle" --list-shortcuts
} >shortcuts.md

# picture NAME "KEYS" ARGUMENT...: the active window once the keys have been pressed in a new editor.
# A "key" that starts with / is a path, and is typed.
picture() {
    local name=$1 keys=$2 editor key
    shift 2
    rm -rf "${XDG_CONFIG_HOME:?}/trestle"
    "$programs/trestle" "$@" &
    editor=$!
    # A search fails if any window closes meanwhile, such as the last editor's.
    until xdotool search --onlyvisible --pid "$editor" &>/dev/null; do
        kill -0 "$editor"
        sleep 0.2
    done
    xdotool mousemove 0 0
    sleep 3
    for key in $keys; do
        if [[ $key == /* ]]; then
            xdotool type "$key"
        else
            xdotool key "$key"
        fi
        sleep 0.7
    done
    import -window "$(xdotool getactivewindow)" -strip "images/$name.png"
    kill "$editor"
    wait "$editor" || true
}

picture ties 'a' --demo --select tie/12
picture array 'ctrl+shift+d alt+s' --demo --select tie/12
picture class-view 'ctrl+i' --demo --select tie/10
picture collision 'alt+5 Tab Tab Tab Tab Tab space' --demo --select tie/12
"$programs/trestle-cli" export "$demos/rac1_level.wad" tie/10 -o "$demos/model.glb" >/dev/null
picture import "ctrl+shift+o $demos/model.glb Return shift" --demo
cp ../tests/data/ratchet/populated_rac1.wad "$demos"
picture mobys '' "$demos/populated_rac1.wad" --select moby/4
picture tricoll '' "$demos/valley_v37.bsp" --select tricoll/9/node/6
picture patches '4' "$demos/LVL_1.DGC" --select node/HILLS0
cp ../tests/data/titanfall/fault_node_too_small.bsp "$demos"
picture problems 'alt+6 Down' "$demos/fault_node_too_small.bsp"
