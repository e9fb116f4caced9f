#include "formats/titanfall/check/map_checks.h"

#include "core/base/parallel.h"
#include "formats/titanfall/check/grid_checks.h"
#include "formats/titanfall/check/header_checks.h"
#include "formats/titanfall/codec/physics.h"

#include <atomic>

namespace trestle::titanfall {
namespace {

using Problems = std::vector<Problem>;

void addAll(Problems& problems, const Problems& more) {
    problems.insert(problems.end(), more.begin(), more.end());
}

void checkDirectory(Problems& problems, const MapFiles& files, const Lumps& lumps) {
    for (std::size_t index = 0; index < lump::count; ++index) {
        const LumpEntry& entry = files.directory.lumps.at(index);
        const Handle object = handleOf(kind::lump, index);
        // A lump that has changed is written to a valid place.
        if (entry.length == 0 || files.externalLumps.contains(index) ||
            (lumps[index] != files.innerLump(index) && entry.end() > files.bsp.size())) {
            continue;
        }
        if (files.isLost(index) || entry.offset < directorySize) {
            problems.push_back(
                {.object = object,
                 .rule = "lump-size",
                 .message = fmt::format(
                     "{} claims {} bytes at 0x{:X}, but lumps must be within the range from 0x{:X} to 0x{:X}",
                     lumpTitle(index), entry.length, entry.offset, directorySize, files.bsp.size())});
        } else if (entry.offset % 4 != 0) {
            problems.push_back({Problem::Severity::Warning, object, "lump-alignment",
                                fmt::format("{} starts at 0x{:X}, which is not a multiple of 4",
                                            lumpTitle(index), entry.offset)});
        }
    }
}

void checkLumpSizes(Problems& problems, const Collision& collision) {
    const Lumps& lumps = collision.lumps;
    for (std::size_t index = 0; index < lump::count; ++index) {
        if (lumps[index].size() % recordSize(index) != 0) {
            problems.push_back(
                {.object = handleOf(kind::lump, index),
                 .rule = "lump-size",
                 .message = fmt::format("{} has {} bytes, which is not a multiple of the record size, {}",
                                        lumpTitle(index), lumps[index].size(), recordSize(index)),
                 .fix = "Remove the incomplete record"});
        }
    }
    for (const auto& [index, partner] :
         {std::pair(lump::bevelStarts, lump::triangles), std::pair(lump::geoSetBoxes, lump::geoSets),
          std::pair(lump::primitiveBoxes, lump::primitives)}) {
        if (lumps.count(index) != lumps.count(partner)) {
            const bool mendable = index == lump::bevelStarts || collision.grid.fault.empty();
            problems.push_back(
                {.object = handleOf(kind::lump, index),
                 .rule = "lump-size",
                 .message = fmt::format("{} has {} records, but {} has {}", lumpTitle(index),
                                        lumps.count(index), lumpTitle(partner), lumps.count(partner)),
                 .fix = mendable ? "Rewrite both tables" : ""});
        }
    }
}

bool hasWrongBevelWidth(const Collision& collision) {
    return collision.table.bevelWidth != bevelWidthOf(collision.lumps.version);
}

void checkPhysicsHulls(Problems& problems, const Lumps& lumps) {
    if (lumps.version != titanfall1Version || lumps[lump::physicsHulls].empty()) {
        return;
    }
    try {
        if (const std::size_t hulls = readPhysicsHulls(lumps[lump::physicsHulls].view()).size();
            hulls != lumps.count(lump::headers)) {
            fail("there are physics hulls for {} headers, but the map has {}", hulls,
                 lumps.count(lump::headers));
        }
    } catch (const Error& error) {
        problems.push_back({.object = handleOf(kind::lump, lump::physicsHulls),
                            .rule = "physics-count",
                            .message = error.what(),
                            .fix = "Empty the lump, so that the game builds the hulls"});
    }
}

Problems checkMesh(const OpenedMap& map, std::size_t number) {
    const MeshRecord& mesh = map.meshes[number];
    try {
        requireSoundMesh(map.lumps(), mesh);
        if (mesh.texture < 0 || mesh.texture >= std::ssize(map.textures)) {
            fail("it refers to texture {}, but there are only {}", mesh.texture, map.textures.size());
        }
    } catch (const Error& error) {
        return {{.object = handleOf(kind::mesh, number), .rule = "mesh-range", .message = error.what()}};
    }
    return {};
}

/// Runs `check` for each number on every core, and keeps the problems in order.
void checkEach(Problems& problems, std::size_t count, Progress& progress,
               const std::function<Problems(std::size_t)>& check) {
    std::vector<Problems> found(count);
    std::atomic<std::size_t> done = 0;
    parallelFor(count, [&](std::size_t number) {
        progress.report(static_cast<double>(done++) / static_cast<double>(count));
        found[number] = check(number);
    });
    for (const Problems& some : found) {
        addAll(problems, some);
    }
}

/// A header's number stands for its key.
Problems checkCollision(const Collision& collision, const OpenedMap& map, Progress& progress) {
    Problems problems;
    checkDirectory(problems, map.files, collision.lumps);
    checkLumpSizes(problems, collision);
    checkPhysicsHulls(problems, collision.lumps);
    if (hasWrongBevelWidth(collision)) {
        problems.push_back({.object = handleOf(kind::lump, lump::bevelWords),
                            .rule = "bevel-width",
                            .message = "the bevels are packed in Titanfall's 10 bits, but Titanfall 2 reads "
                                       "11, so it crashes when a player touches TriColl",
                            .fix = "Convert the bevels to 11 bits"});
    }
    addAll(problems, checkGrid(collision, map));
    const FilingChecker filing(collision);
    checkEach(problems, collision.table.headers.size(), progress, [&](std::size_t number) {
        HeaderFindings found = checkHeader(collision, number);
        addAll(found.problems, filing.check(number, found.bounds));
        return found.problems;
    });
    return problems;
}

/// What no edit changes.
const Problems& fixedProblemsOf(const OpenedMap& map) {
    return map.fixedProblems.get([&] {
        Problems problems = map.problems;
        Progress unwatched;
        checkEach(problems, map.meshes.size(), unwatched,
                  [&](std::size_t number) { return checkMesh(map, number); });
        return problems;
    });
}

} // namespace

const std::vector<Problem>& findingsOf(const OpenedMap& map, Progress& progress) {
    return map.findings.get([&] { return checkCollision(*map.collision, map, progress); });
}

std::vector<Problem> checkMap(const MapState& state, const Collision& collision, Progress& progress) {
    const OpenedMap& map = state.opened();
    Problems problems;
    if (!collision.refusal.empty()) {
        problems.push_back(
            {.rule = "format-limit", .message = "the map cannot be saved: " + collision.refusal});
    } else {
        problems = &collision == map.collision.get() ? findingsOf(map, progress)
                                                     : checkCollision(collision, map, progress);
    }
    // One cause is reported once, and not again for each list that it spoils.
    if (hasWrongBevelWidth(collision) ||
        collision.lumps.count(lump::bevelStarts) < collision.lumps.count(lump::triangles)) {
        std::erase_if(problems, [](const Problem& problem) {
            return problem.rule.starts_with("bevel-") && problem.object.kind == kind::tricoll;
        });
    }
    for (Problem& problem : problems) {
        if (problem.object.kind == kind::tricoll) {
            problem.object.key = state.keyOf(problem.object.key);
            problem.part.key = problem.part ? problem.object.key : 0;
        }
    }
    addAll(problems, fixedProblemsOf(map));
    for (const std::uint32_t key : state.brushes().existingRows()) {
        if (const std::string& fault = state.brushes()[key].stored.shape.fault; !fault.empty()) {
            problems.push_back(
                {.object = handleOf(kind::brush, key), .rule = "brush-range", .message = fault});
        }
    }
    return problems;
}

} // namespace trestle::titanfall
