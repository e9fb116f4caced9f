#include "formats/ratchet/collision/opened_collision.h"

#include "core/base/detail/work_scope.h"
#include "formats/ratchet/codec/level_file.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"

#include <numeric>

namespace trestle::ratchet {

OpenedCollision::OpenedCollision(const CollisionSource& source)
    : source_(source), mesh_(readCollision(source.block)), chunks_(readChunks()), file_(usableSideFile()),
      baseline_(makeBaseline()) {
    cancellationPoint();
    formBlocks();
    restoreEdits();
}

const Ownership& OpenedCollision::ownership() const {
    return *ownership_.get(
        [&] { return std::make_unique<const Ownership>(baseline_, file_.firstTies, source_.classes); });
}

std::vector<const CollisionMesh*> OpenedCollision::storedMeshes() const {
    std::vector<const CollisionMesh*> meshes;
    for (const ChunkMesh& chunk : chunks_) {
        meshes.push_back(&chunk.mesh);
    }
    return meshes.empty() ? std::vector{&mesh_} : meshes;
}

/// Also adds their faces to `mesh_`, so that the level is edited as one mesh.
std::vector<ChunkMesh> OpenedCollision::readChunks() {
    std::vector<ChunkMesh> chunks;
    for (std::size_t number = 1; number < source_.chunks.size(); ++number) {
        cancellationPoint();
        try {
            if (const auto stream = readChunkStream(source_.chunks[number], ChunkStream::Collision)) {
                const auto block = std::make_shared<const Bytes>(decompressWad(*stream, maxCoreBytes));
                chunks.push_back({number, block, readCollision(*block)});
            }
        } catch (const Error& error) {
            chunkDamage_.emplace_back(error.within(fmt::format("chunk {}", number)).what());
        }
    }
    if (!chunks.empty()) {
        chunks.insert(chunks.begin(), {.mesh = mesh_});
    }
    for (ChunkMesh& chunk : chunks) {
        for (const CollisionFace& face : chunk.mesh.faces.all()) {
            chunk.faceNumbers.push_back(mesh_.faces.add(face));
        }
    }
    return chunks;
}

/// Without one, the level as it is makes the baseline.
OwnershipFile OpenedCollision::usableSideFile() {
    OwnershipFile fresh;
    std::ranges::transform(source_.ties, std::back_inserter(fresh.firstTies), poseOf);
    fresh.firstPlaces.resize(source_.ties.size());
    std::iota(fresh.firstPlaces.begin(), fresh.firstPlaces.end(), 0);
    sideFileFault_ = source_.sideFile->failure;
    if (!source_.sideFile->bytes) {
        return fresh;
    }
    try {
        OwnershipFile file = readOwnershipFile(*source_.sideFile->bytes);
        std::vector<ByteView> blocks;
        std::ranges::transform(storedMeshes(), std::back_inserter(blocks), &CollisionMesh::block);
        // Release 0.1 read the core's collision alone.
        if ((file.meshChecksum != checksumOfMeshes(blocks) &&
             file.meshChecksum != checksumOfMesh(source_.block)) ||
            file.tiesChecksum != checksumOfPoses(fresh.firstTies) ||
            file.firstPlaces.size() != source_.ties.size()) {
            fail("the level's collision or ties have changed since it was written");
        }
        usesSideFile_ = true;
        return file;
    } catch (const Error& error) {
        sideFileFault_ = error.what();
        return fresh;
    }
}

Baseline OpenedCollision::makeBaseline() const {
    cancellationPoint();
    std::vector<CollisionFace> put;
    std::vector<CollisionFace> originals;
    for (const OwnershipFile::Face& face : file_.faces) {
        // No save can have stored more than the limit.
        if (face.present && isInsideGrid(*face.present) && put.size() < maxListedFaces) {
            std::ranges::copy(storablePieces(*face.present), std::back_inserter(put));
        }
        if (face.original) {
            originals.push_back(*face.original);
        }
    }
    return {mesh_, put, originals};
}

void OpenedCollision::formBlocks() {
    std::vector<bool> gone(baseline_.numberEnd());
    for (const OwnershipFile::Face& face : file_.faces) {
        if (face.original && !face.present) {
            gone[baseline_.find(*face.original).value()] = true;
            goneOriginals_.push_back(*face.original);
        }
    }
    refs_.resize(baseline_.numberEnd());
    for (const Baseline::Region& region : baseline_.regions()) {
        std::vector<std::uint32_t>& numbers = members_.emplace_back();
        numbers.reserve(region.entries.size());
        for (const Baseline::Entry& entry : region.entries) {
            if (!gone[entry.number]) {
                refs_[entry.number] = FaceRef{static_cast<std::uint32_t>(members_.size() - 1),
                                              static_cast<std::uint32_t>(numbers.size())};
                numbers.push_back(entry.number);
            }
        }
    }
}

void OpenedCollision::restoreEdits() {
    std::vector<CollisionEdits::Block> blocks(members_.size());
    std::map<std::uint32_t, std::uint32_t> blockOfGroup;
    std::vector<std::vector<FaceRef>> tieFaces(source_.ties.size());
    for (const OwnershipFile::Face& face : file_.faces) {
        std::optional<FaceRef> ref =
            face.original ? refs_[baseline_.find(*face.original).value()] : std::nullopt;
        if (face.present && !face.original) {
            const std::uint32_t block = blockOfGroup.try_emplace(face.group, blocks.size()).first->second;
            blocks.resize(std::max<std::size_t>(blocks.size(), block + 1));
            ref = FaceRef{block, static_cast<std::uint32_t>(blocks[block].size())};
        }
        if (!face.present || !ref) {
            continue;
        }
        blocks[ref->block][ref->part] = {.world = *face.present,
                                         .local = face.local,
                                         .owner = face.owner,
                                         .naturalOwner = face.owner,
                                         .ownerClass =
                                             face.owner >= 0 ? source_.ties[face.owner].classNumber : 0,
                                         .leftBehind = face.leftBehind};
        if (face.owner >= 0) {
            tieFaces[face.owner].push_back(*ref);
        }
    }
    for (CollisionEdits::Block& block : blocks) {
        edits_.blocks.append(block.empty() ? nullptr
                                           : std::make_shared<CollisionEdits::Block>(std::move(block)));
    }
    edits_.keptClasses = file_.keptClasses;
    rowsOfFirst_.assign(file_.firstTies.size(), -1);
    for (std::size_t row = 0; row < tieFaces.size(); ++row) {
        const bool settled = firstPlaceOf(row) < 0;
        edits_.tieFaces.append(
            settled ? std::make_shared<const std::vector<FaceRef>>(std::move(tieFaces[row])) : nullptr);
        if (!settled) {
            rowsOfFirst_[firstPlaceOf(row)] = static_cast<std::int32_t>(row);
        }
    }
}

} // namespace trestle::ratchet
