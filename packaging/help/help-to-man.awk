# Turns one --help text, of CLI11 or of Qt, into man macros. With part=usage it prints just the usage line.

function escaped(text) {
    gsub(/\\/, "\\e", text)
    gsub(/-/, "\\-", text)
    return "\\&" text
}

function entry(name, meaning) {
    sub(/^ +/, "", name)
    sub(/ +$/, "", name)
    # CLI11's names for types say nothing to a reader.
    sub(/(INT|FLOAT):(INT|FLOAT) in /, "", name)
    sub(/ REQUIRED/, " (required)", name)
    if (name !~ /^-/) {
        sub(/ TEXT/, "", name)
    }
    print ".TP"
    print "\\fB" escaped(name) "\\fR"
    if (meaning != "") {
        print escaped(meaning)
    }
}

/^Usage: / {
    if (part == "usage") {
        sub(/^Usage: (.*\/)?trestle/, "trestle")
        print escaped($0)
    }
    next
}
part == "usage" { next }

# A row without a gap: either the meaning follows on the next line, or the name has just filled CLI11's column.
undecided != "" {
    if (/^    /) {
        entry(undecided, "")
    } else {
        entry(substr(undecided, 1, 30), substr(undecided, 31))
    }
    undecided = ""
}

/^[A-Z][A-Za-z]*:$/ { inList = 1; next }
/^ *$/ { inList = 0; inText = 0; next }
# What the program's own help says is not repeated for each command.
!/^    / && index("\n" ENVIRON["SAID"] "\n", "\n" $0 "\n") { next }
inList && /^    / { sub(/^ +/, ""); print escaped($0); next }
inList && match($0, /[^ ]  +/) { entry(substr($0, 1, RSTART), substr($0, RSTART + RLENGTH)); next }
inList { undecided = $0; next }

{
    print inText ? ".br" : ".PP"
    print escaped($0)
    inText = 1
}
