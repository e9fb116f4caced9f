#pragma once

#include "core/document/document.h"

namespace trestle::cli {

enum ExitStatus { Done = 0, Found = 1, Refused = 2, Unfinished = 3 };

/// The arguments of one run. Each command reads those that it has declared.
struct Invocation {
    std::string command;
    std::string file;
    /// What follows the file: a kind, IDs, assignments or another file.
    std::vector<std::string> words;
    std::string output;
    std::optional<int> level;
    std::optional<int> sourceLevel;
    std::optional<std::string> entry;
    std::optional<std::string> where;
    std::optional<std::string> by;
    std::optional<std::string> pivot;
    std::string count;
    std::optional<std::string> turn;
    std::optional<std::string> into;
    std::optional<std::string> at;
    std::string material;
    std::string from;
    std::string direction;
    std::string layer;
    std::string source;
    std::vector<std::string> models;
    std::vector<std::string> assets;
    /// Of a conversion.
    std::map<std::string, std::string> options;
    int lod = 0;
    float morph = 0;
    int steps = 8;
    bool json = false;
    bool csv = false;
    bool fix = false;
    bool rebuild = false;
    bool nativeAxes = false;
    bool newCollision = false;
    bool remakeLods = false;
    bool keepCollision = false;
    bool brushes = false;
    bool flip = false;
    bool keepParts = false;
    bool alone = false;
    bool holes = false;
    /// After this, a failure must not look like a refusal.
    mutable bool hasWritten = false;

    Snapshot open() const;
    /// With --assets. Returns what is missing or damaged.
    std::vector<Problem> loadAssets(const Document& document) const;
    /// This call for each level of a disc if it names none; otherwise just this call.
    std::vector<Invocation> forEachLevel() const;
    /// The objects that the words which are IDs, or --where, name.
    std::vector<Handle> objects(const Document& document, std::span<const std::string> ids) const;
    /// The file in an archive that the first word names.
    Handle payload(const Document& document) const;
    Report save(const Document& document) const;
};

/// An option's X,Y,Z, with the option named in an error.
Eigen::Vector3d vectorOption(const std::string& option, const std::string& text);

} // namespace trestle::cli
