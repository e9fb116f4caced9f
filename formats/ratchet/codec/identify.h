#pragma once

#include "core/io/file.h"
#include "formats/ratchet/codec/game.h"

namespace trestle::ratchet {

enum class FileType { Foreign, Disc, Level, TieClass, MobyClass };

/// By content. Throws an Error that says what the file is if it is a relative that cannot be opened.
FileType identify(const File& file);

/// What a file is of, as nearly as can be told.
struct Release {
    /// The first half of a format's name: "rac2".
    std::string code;
    std::string title;
    /// Such as "NTSC-U"; empty if it is not known.
    std::string region;
};

Release releaseOf(Game game);
/// By the name of its boot file, or else by the layout of its levels.
Release releaseOfDisc(const File& disc, Game game);

} // namespace trestle::ratchet
