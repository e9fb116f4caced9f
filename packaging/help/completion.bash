# shellcheck shell=bash
# Completes trestle and trestle-cli in bash. Commands and options come from the programs' own help.

# The commands in the help text $1.
_trestle_commands() {
    sed -nE '/^(Subcommands|SUBCOMMANDS):/,/^$/s/^  ([a-z][a-z-]*).*/\1/p' <<<"$1"
}

_trestle() {
    local current=${COMP_WORDS[COMP_CWORD]} call=("${1/#\~/$HOME}") help word choices
    help=$("${call[@]}" --help 2>/dev/null)
    for word in "${COMP_WORDS[@]:1:COMP_CWORD-1}"; do
        if _trestle_commands "$help" | grep -qxF -e "$word"; then
            call+=("$word")
            help=$("${call[@]}" --help 2>/dev/null)
        fi
    done
    if [[ $current == -* ]]; then
        choices=$(sed -nE 's/^ +(-[a-z], *)?(--[a-z-]+).*/\2/p' <<<"$help")
    else
        choices=$(_trestle_commands "$help")
    fi
    mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$current" || true)
}

complete -o default -F _trestle trestle trestle-cli
