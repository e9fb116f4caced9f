#pragma once

#include "core/base/error.h"

#include <map>
#include <vector>

// The ways in which a document is written out.
namespace trestle {

struct SaveOptions {
    /// Encode again all that can be encoded, not only what changed.
    bool rebuild = false;
    /// Replace even what another program has changed since the level was opened.
    bool overwrite = false;
    /// Editing goes on under the target's name, so later saves guard it as they do the opened file.
    bool adoptTarget = false;
};

/// What a save or a conversion has to tell, as titled lists of lines.
struct Report {
    struct Section {
        /// As a JSON key: "dropped".
        std::string name;
        std::string title;
        std::vector<std::string> lines;
    };

    std::vector<Section> sections;
};

/// Empty if there are none.
inline Report reportOfWarnings(std::vector<std::string> warnings) {
    return warnings.empty() ? Report{} : Report{{{"warnings", "Warnings", std::move(warnings)}}};
}

/// A way to write the level as something else, such as a port to another game.
struct Conversion {
    /// A text that the user may set.
    struct Option {
        /// The key in a ConversionRequest: "version".
        std::string name;
        std::string title;
        /// What applies if it is left empty.
        std::string placeholder;
    };

    /// The command that runs it: "port".
    std::string name;
    /// For a menu: "Port to Titanfall 2".
    std::string title;
    std::string help;
    /// Of the file that it writes, such as ".bsp"; empty if it writes a folder.
    std::string extension;
    /// What the folders that it can take are for; empty if it takes none.
    std::string foldersHelp;
    std::vector<Option> options = {};
};

struct ConversionRequest {
    std::string name;
    Path target;
    std::vector<Path> folders;
    /// By the names of the conversion's options.
    std::map<std::string, std::string> options = {};
};

} // namespace trestle
