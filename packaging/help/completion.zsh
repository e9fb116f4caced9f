#compdef trestle trestle-cli
# Commands and options come from the programs' own help.

local word help
local -a call choices
call=(${~words[1]})
for word in '' $words[2,CURRENT-1]; do
    [[ -z $word || ${choices[(Ie)$word]} != 0 ]] || continue
    call+=($word)
    help=$($call --help 2>/dev/null)
    choices=($(sed -nE '/^(Subcommands|SUBCOMMANDS):/,/^$/s/^  ([a-z][a-z-]*).*/\1/p' <<<$help))
done
if [[ $PREFIX == -* ]]; then
    choices=($(sed -nE 's/^ +(-[a-z], *)?(--[a-z-]+).*/\2/p' <<<$help))
fi
if (($#choices)); then
    compadd -a choices
else
    _files
fi
