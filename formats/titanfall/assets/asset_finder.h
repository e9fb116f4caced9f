#pragma once

#include "core/sources/source.h"

#include <map>

namespace trestle::titanfall {

/// In lower case, with single forward slashes and none in front. Throws an Error if it leads out of its
/// folder.
std::string assetName(std::string_view name);

struct FoundAsset {
    std::shared_ptr<const Source> source;
    Path name;

    File open() const { return source->open(name); }
    Path path() const { return source->pathOf(name); }
};

/// Looks for a map's materials and models in the places that the user gives, and then where the game would.
/// A VPK is opened when a search first gets to it. Any thread may call it.
class AssetFinder {
public:
    AssetFinder(const Path& map, std::span<const Path> given);

    /// Takes an assetName(), and matches it in any letter case.
    std::optional<FoundAsset> find(const std::string& name);
    /// Whether there is anywhere to look, or the map is in a mod, which should bring its own.
    bool expectsAssets() const { return !places_.empty() || isInMod_; }
    /// A line for each VPK that could not be opened.
    std::vector<std::string> faults() const;

private:
    struct Place {
        Path path;
        std::shared_ptr<const Source> source = {};
        std::string fault = {};
        /// By folder, and by name in lower case.
        std::map<Path, std::map<std::string, Path>> listings = {};

        std::optional<Path> find(std::string_view name);
    };

    void addGiven(const Path& path);
    void addFolder(const Path& folder);
    void addArchive(const Path& directory);
    void addArchives(const std::vector<Path>& directories);
    void addModAndGame(const Path& above);

    std::string mapName_;
    bool isInMod_ = false;
    std::vector<Place> places_;
    mutable std::mutex mutex_;
};

} // namespace trestle::titanfall
