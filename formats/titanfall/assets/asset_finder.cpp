#include "formats/titanfall/assets/asset_finder.h"

#include "core/base/text.h"
#include "core/document/format.h"
#include "core/sources/folder_source.h"
#include "formats/titanfall/archive/vpk_source.h"
#include "formats/titanfall/codec/textures.h"

#include <set>

namespace trestle::titanfall {
namespace {

std::string lowerFileName(const Path& path) {
    return lowerCase(toText(path.filename()));
}

/// "mp_box" for englishclient_mp_box.bsp.pak000_dir.vpk, in any language and for the server too.
std::string subjectOfVpk(const Path& directory) {
    const std::string name = lowerFileName(directory);
    const std::size_t side = std::min(name.find("client_"), name.find("server_"));
    const std::size_t first = side == std::string::npos ? 0 : side + 7;
    return name.substr(first, name.find(".bsp", first) - first);
}

bool isCommonVpk(const Path& directory) {
    return subjectOfVpk(directory) == "mp_common";
}

} // namespace

std::string assetName(std::string_view name) {
    const std::string plain = plainName(trimmed(name));
    std::vector<std::string_view> steps = split(plain, '/');
    std::erase_if(steps, [](std::string_view step) { return step.empty() || step == "."; });
    if (std::ranges::count(steps, "..") > 0 || plain.find(':') != std::string::npos) {
        fail("the name \"{}\" leads out of its folder", printable(name));
    }
    return fmt::format("{}", fmt::join(steps, "/"));
}

AssetFinder::AssetFinder(const Path& map, std::span<const Path> given)
    : mapName_(lowerCase(toText(map.stem()))) {
    for (const Path& path : given) {
        addGiven(resolved(path));
    }
    if (const std::optional<PackedPath> packed = splitPackedPath(map)) {
        const Path folder = resolved(packed->archive).parent_path();
        addArchive(resolved(packed->archive));
        std::vector<Path> common = vpkDirectoriesIn(folder);
        std::erase_if(common, std::not_fn(isCommonVpk));
        addArchives(common);
        addModAndGame(folder);
        return;
    }
    const Path folder = resolved(map).parent_path();
    addFolder(folder);
    if (lowerFileName(folder) == "maps") {
        addFolder(folder.parent_path());
    }
    addModAndGame(folder);
}

void AssetFinder::addGiven(const Path& path) {
    if (!localFiles().entry(path).value_or(Source::Entry()).isFolder) {
        addArchive(path);
        return;
    }
    const bool isOneSort = lowerFileName(path) == "materials" || lowerFileName(path) == "models";
    places_.push_back({path, std::make_shared<const FolderSource>(path)});
    addFolder(isOneSort ? path.parent_path() : path / "mod");
    addArchives(vpkDirectoriesIn(path));
}

void AssetFinder::addFolder(const Path& folder) {
    Place place{folder, std::make_shared<const FolderSource>(folder)};
    if (std::ranges::count(places_, folder, &Place::path) == 0 &&
        (place.find("materials") || place.find("models"))) {
        places_.push_back(std::move(place));
    }
}

void AssetFinder::addArchive(const Path& directory) {
    if (std::ranges::count(places_, directory, &Place::path) == 0) {
        places_.push_back({directory});
    }
}

void AssetFinder::addArchives(const std::vector<Path>& directories) {
    // A game has a VPK for each map and language, and loads only two of them.
    const bool isGame = std::ranges::any_of(directories, isCommonVpk);
    std::set<std::string> taken;
    for (const bool wantsOwn : {true, false}) {
        for (const Path& directory : directories) {
            const std::string subject = subjectOfVpk(directory);
            if ((wantsOwn ? subject == mapName_ : !isGame || isCommonVpk(directory)) &&
                taken.insert(subject).second) {
                addArchive(directory);
            }
        }
    }
}

void AssetFinder::addModAndGame(const Path& above) {
    // From GAME/R2Northstar/packages/PACKAGE/mods/MOD/mod/maps.
    constexpr int stepsToGame = 7;
    constexpr int stepsToMod = 2;
    Path folder = above;
    for (int step = 0; step <= stepsToGame && folder.has_relative_path(); ++step) {
        const std::vector<Path> archives = vpkDirectoriesIn(folder / "vpk");
        if (std::ranges::any_of(archives, isCommonVpk)) {
            addArchives(archives);
            return;
        }
        if (step <= stepsToMod && fileExists(folder / "mod.json")) {
            isInMod_ = true;
            addFolder(folder / "mod");
            addArchives(archives);
        }
        folder = folder.parent_path();
    }
}

std::optional<Path> AssetFinder::Place::find(std::string_view name) {
    if (!source && fault.empty()) {
        try {
            source = std::make_shared<const VpkSource>(path);
        } catch (const Error& error) {
            fault = error.what();
        }
    }
    if (!source) {
        return std::nullopt;
    }
    // Each step is taken from a listing, so none can lead upwards.
    Path found;
    for (const std::string_view step : split(name, '/')) {
        const auto [listing, isNew] = listings.try_emplace(found);
        for (const Path& inner : isNew ? source->list(found) : std::vector<Path>()) {
            Path& known = listing->second[lowerFileName(inner)];
            known = std::max(known, inner);
        }
        const auto match = listing->second.find(std::string(step));
        if (match == listing->second.end()) {
            return std::nullopt;
        }
        found = match->second;
    }
    return found;
}

std::optional<FoundAsset> AssetFinder::find(const std::string& name) {
    const std::lock_guard lock(mutex_);
    for (Place& place : places_) {
        if (const std::optional<Path> found = place.find(name)) {
            return FoundAsset{place.source, *found};
        }
    }
    return std::nullopt;
}

std::vector<std::string> AssetFinder::faults() const {
    const std::lock_guard lock(mutex_);
    std::vector<std::string> lines;
    for (const Place& place : places_) {
        if (!place.fault.empty()) {
            lines.push_back(place.fault);
        }
    }
    return lines;
}

} // namespace trestle::titanfall
