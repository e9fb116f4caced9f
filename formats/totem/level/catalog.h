#pragma once

#include "formats/totem/level/opened_archive.h"

namespace trestle::totem {

/// A surface is drawn in runs of so many patches, of which an edit replaces those that it touches.
constexpr std::size_t chunkPatches = 128;

inline std::size_t chunkCountOf(const SurfaceAsset& surface) {
    return (surface.topology.soundPatches.size() + chunkPatches - 1) / chunkPatches;
}

/// All that a resource draws, through any LODs and SKINs. Each file is listed once.
struct Drawn {
    std::vector<FileIndex> surfaces;
    std::vector<FileIndex> meshes;
    std::vector<FileIndex> groups;
};

/// How the files refer to each other. Only a replaced payload changes it.
struct Catalog {
    struct Links {
        /// Empty for a root, and where the parent is missing or its own ancestor.
        std::optional<FileIndex> parent;
        std::vector<FileIndex> children;
        bool inLoop = false;
        std::optional<FileIndex> resource;
        /// The nodes that draw this surface.
        std::vector<FileIndex> placements;
        /// How many scene nodes the nodes before it have.
        std::size_t firstSceneNode = 0;
    };

    Catalog(const OpenedArchive& opened, std::vector<AssetPointer> current);

    const Drawn& drawnBy(FileIndex node) const;

    std::vector<AssetPointer> assets;
    /// Those that can be read and that the game loads.
    std::vector<FileIndex> nodes;
    std::vector<FileIndex> surfaces;
    /// By file.
    std::vector<Links> links;
    std::map<FileIndex, Drawn> drawnByResource;
    std::size_t sceneNodes = 0;
};

} // namespace trestle::totem
