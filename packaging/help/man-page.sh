#!/usr/bin/env bash
# usage: man-page.sh PROGRAM
# Prints a program's man page, made from its --help and that of each of its commands.
set -euo pipefail
shopt -s inherit_errexit
here=$(dirname "${BASH_SOURCE[0]}")
# shellcheck source=packaging/help/completion.bash
source "$here/completion.bash"
program=$1
name=$(basename "$program")

# convert PART [COMMAND...]
convert() {
    "$program" "${@:2}" --help | awk -v part="$1" -f "$here/help-to-man.awk"
}

# describe_commands [COMMAND...]: a section for each command below that one.
describe_commands() {
    local help command
    help=$("$program" "$@" --help)
    for command in $(_trestle_commands "$help"); do
        echo ".SS $(convert usage "$@" "$command")"
        convert body "$@" "$command"
        describe_commands "$@" "$command"
    done
}

version=$("$program" --version)
summary=$("$program" --help | awk '/./ && !/^Usage: / && !seen++ { sub(/\.$/, ""); print }')
commands=$(SAID=$("$program" --help) describe_commands)
cat <<TEXT
.TH ${name^^} 1 $(date -u -d "@${SOURCE_DATE_EPOCH:-$(date +%s)}" +%F) "Trestle ${version##* }"
.nh
.ad l
.SH NAME
${name//-/\\-} \\- ${summary,}
.SH SYNOPSIS
$(convert usage)
.SH DESCRIPTION
TEXT
convert body
[[ -z $commands ]] || printf '.SH COMMANDS\n%s\n' "$commands"
[[ $name == trestle ]] && other='trestle\-cli' || other=trestle
cat <<TEXT
.SH SEE ALSO
.BR $other (1),
and the manual in
.I /usr/share/doc/trestle
or the same place below another prefix.
TEXT
