#include "formats/ratchet/check/verify_level.h"

#include "formats/ratchet/check/stored_problems.h"
#include "formats/ratchet/check/verify_objects.h"
#include "formats/ratchet/codec/derived_fields.h"
#include "formats/ratchet/codec/stream_rules.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/collision/collision_check.h"
#include "formats/ratchet/collision/verify_turn.h"
#include "formats/ratchet/import/class_conversion.h"
#include "formats/ratchet/scenery/scenery.h"

#include <utility>

namespace trestle::ratchet {
namespace {

/// Every triangle's material and vertices, in drawing order.
std::vector<std::pair<int, TieVertex>> drawnCorners(const std::vector<TiePacket>& packets) {
    std::vector<std::pair<int, TieVertex>> corners;
    for (const TiePacket& packet : packets) {
        for (const TieStrip& strip : packet.strips) {
            for (std::size_t last = 2; last < strip.count; ++last) {
                for (const std::uint16_t vertex : packet.triangle(strip, last)) {
                    corners.emplace_back(strip.material, packet.vertices[vertex]);
                }
            }
        }
    }
    return corners;
}

/// The corners of each face that has three, from its lowest on.
std::vector<std::array<Short3, 3>> sortedFaces(const std::vector<TiePacket>& packets) {
    const std::vector<std::pair<int, TieVertex>> corners = drawnCorners(packets);
    std::vector<std::array<Short3, 3>> faces;
    for (std::size_t first = 0; first < corners.size(); first += 3) {
        std::array face{corners[first].second.position, corners[first + 1].second.position,
                        corners[first + 2].second.position};
        if (face[0] != face[1] && face[1] != face[2] && face[0] != face[2]) {
            std::rotate(face.begin(), std::ranges::min_element(face), face.end());
            faces.push_back(face);
        }
    }
    std::ranges::sort(faces);
    return faces;
}

bool canBeEncoded(const TieClass& tieClass) {
    return std::ranges::all_of(tieClass.lods, [](const std::vector<TiePacket>& lod) {
        return std::ranges::all_of(
            lod, [](const TiePacket& packet) { return !packet.strips.empty() && fitsVectorUnit(packet); });
    });
}

class LevelVerifier {
public:
    explicit LevelVerifier(const LevelState& state)
        : state_(state), level_(state.opened()), collision_(state.collision().source()) {}

    Verification verify(Progress& progress) && {
        for (const Problem& problem : storedProblems(level_)) {
            (problem.severity == Problem::Severity::Error ? result_.disagreements : result_.notes)
                .push_back(problem.message);
        }
        progress.report(0.3);
        verifyClasses();
        progress.report(0.6);
        const OpenedGameplay& shown = level_.shownGameplay();
        addTotals({{"instances", shown.ties.size()},
                   {"shrubs", shown.shrubs.size()},
                   {"mobys", shown.mobys.size()}});
        verifyScenery();
        verifyCollision(collision_, result_);
        for (const OpenedGameplay& copy : level_.gameplay) {
            verifySections(copy);
            verifyCompression(partNames[copy.part], copy.bytes);
        }
        verifyObjects(state_, result_);
        if (level_.core.bytes && !level_.looseClass) {
            const std::lock_guard guard(verifyTurn);
            verifyCompression("core", *level_.core.bytes);
        }
        return std::move(result_);
    }

private:
    void addTotals(const Record& totals) {
        result_.totals.insert(result_.totals.end(), totals.begin(), totals.end());
    }

    void disagree(std::string_view what, std::string_view how) {
        result_.disagreements.push_back(fmt::format("{}: {}", what, how));
    }

    void verifyClasses() {
        std::size_t packets = 0;
        std::size_t triangles = 0;
        std::size_t encoded = 0;
        DerivedFieldCounts fields;
        for (const auto& [number, asset] : level_.core.classes) {
            if (!asset->decoded) {
                continue;
            }
            const TieClass& decoded = *asset->decoded;
            const std::string name = fmt::format("tie class {}", number);
            const ByteReader blob = level_.core.blockAt(asset->entry.coreOffset, name);
            for (std::int64_t lod = 0; lod < std::ssize(decoded.lods); ++lod) {
                const std::size_t count = triangleCountOf(decoded.lods[lod]);
                packets += decoded.lods[lod].size();
                triangles += count;
                if (const std::int64_t stated = readStatedLod(blob, lod, level_.game).triangles;
                    count > 0 && stated != static_cast<std::int64_t>(count)) {
                    disagree(name, fmt::format("LOD {} has {} triangles, and its header says {}", lod, count,
                                               stated));
                }
            }
            countDerivedFields(blob.bytes(), decoded, level_.game, fields);
            encoded += (level_.game == Game::Rac1 ? verifyEncoding(name, decoded)
                                                  : verifySequelEncoding(name, decoded))
                           ? 1
                           : 0;
        }
        addTotals({{"classes", level_.core.classes.size()},
                   {"classes_encoded", encoded},
                   {"packets", packets},
                   {"triangles", triangles}});
        reportDerivedFields(fields, packets);
    }

    /// The writer's values were measured on Deadlocked's classes. These totals show whether others have them.
    void reportDerivedFields(const DerivedFieldCounts& fields, std::size_t packets) {
        const std::size_t classes = level_.core.classes.size();
        const auto report = [&](const char* name, std::size_t count, std::size_t all, const char* what) {
            addTotals({{name, count}});
            if (count != all) {
                result_.notes.push_back(
                    fmt::format("{} of {} {} differ from what Trestle writes", all - count, all, what));
            }
        };
        report("step_tables_matching", fields.stepTables, packets, "step tables");
        report("unpack_byte_2_matching", fields.unpackBytes, packets, "values of unpack byte 2");
        report("corners_matching", fields.corners, classes, "sets of class corners");
        addTotals({{"corners_1024_times_smaller", fields.smallCorners}});
        if (level_.game == Game::Rac1) {
            report("boxes_matching", fields.boxes, classes, "class boxes");
        }
    }

    /// False if it cannot be tried.
    bool verifyEncoding(const std::string& name, const TieClass& decoded) {
        if (!canBeEncoded(decoded)) {
            result_.notes.push_back(name +
                                    " was not re-encoded: a packet exceeds the limits of Trestle's encoder");
            return false;
        }
        const Bytes blob = writeTieClass(decoded);
        const TieClass again = readTieClass({blob, name});
        if (!std::ranges::equal(decoded.lods, again.lods, {}, drawnCorners, drawnCorners) ||
            decoded.normals != again.normals || decoded.materials != again.materials) {
            disagree(name, "it draws differently after re-encoding");
        }
        return true;
    }

    /// Trestle writes these with 64 light slots and in other packets, so only the faces' corners can agree.
    bool verifySequelEncoding(const std::string& name, const TieClass& decoded) {
        Bytes blob;
        try {
            blob = writeClassForLevel(state_, decoded);
        } catch (const Error& error) {
            result_.notes.push_back(fmt::format("{} was not re-encoded: {}", name, error.what()));
            return false;
        }
        if (!std::ranges::equal(decoded.lods, readTieClass({blob, name}, level_.game).lods, {}, sortedFaces,
                                sortedFaces)) {
            disagree(name, "it has other faces after re-encoding");
        }
        return true;
    }

    void verifyScenery() {
        const Scenery& scenery = level_.scenery();
        std::size_t terrain = 0;
        for (const TerrainPiece& piece : scenery.terrain) {
            terrain += piece.model->lods[0].triangleCount();
        }
        std::size_t sky = 0;
        for (const std::shared_ptr<const Model>& shell : scenery.skyShells) {
            sky += shell->lods[0].triangleCount();
        }
        addTotals({{"shrub_classes", scenery.shrubClasses.size()},
                   {"terrain_fragments", scenery.terrain.size()},
                   {"terrain_triangles", terrain},
                   {"sky_triangles", sky},
                   {"visibility_cells", scenery.visibility ? scenery.visibility->cells.size() : 0}});
    }

    void verifySections(const OpenedGameplay& copy) {
        const Game game = level_.game;
        const auto compare = [&](Section section, bool readable,
                                 const std::function<Bytes(ByteView)>& write) {
            const std::optional<ByteReader> stored =
                readable ? readSection(copy.fileOf(section), section, game) : std::nullopt;
            if (!stored) {
                return;
            }
            const Bytes again = write(stored->bytes());
            if (const auto differing = std::ranges::mismatch(again, stored->bytes()).in1;
                differing != again.end()) {
                disagree(fmt::format("{} of the {}", sectionName(section), partNames[copy.part]),
                         fmt::format("after re-encoding, they differ from offset 0x{:X}",
                                     differing - again.begin()));
            }
        };
        compare(Section::Ties, true, [&](ByteView old) { return writeTies(copy.ties, old, game); });
        compare(Section::TieColors, copy.colorsSize.has_value(),
                [&](ByteView) { return writeTieColors(copy.ties); });
        compare(Section::Shrubs, copy.shrubsTakeEdits,
                [&](ByteView old) { return writeWordRecords(copy.shrubs, shrubSize, old); });
        compare(Section::Mobys, copy.mobysTakeEdits,
                [&](ByteView old) { return writeWordRecords(copy.mobys, mobyLayout(game).size, old); });
        compare(Section::OcclusionMappings, copy.mappings.has_value(), [&](ByteView) {
            return writeOcclusionMappings(copy.mappings.value_or(OcclusionMappings()));
        });
        const auto compareLists = [&](const PlacementLists& lists, Section classes, Section groups) {
            compare(classes, lists.classes.has_value(), [&](ByteView) {
                return writeClassList(lists.classes.value_or(std::vector<std::int32_t>()));
            });
            compare(groups, lists.groups.has_value(),
                    [&](ByteView old) { return writeGroups(lists.groups.value_or(Groups()), old); });
        };
        compareLists(copy.tieLists, Section::TieClassList, Section::TieGroups);
        compareLists(copy.shrubLists, Section::ShrubClassList, Section::ShrubGroups);
        compareLists(copy.mobyLists, Section::MobyClassList, Section::MobyGroups);
    }

    void verifyCompression(std::string_view name, ByteView data) {
        try {
            const Bytes stream = compressWad(data);
            requireStreamRules({stream, "new stream"});
            if (!sameBytes(decompressWad({stream, "new stream"}, data.size(), data.size()), data)) {
                fail("it reads back differently after recompression");
            }
        } catch (const Error& error) {
            disagree(name, error.what());
        }
    }

    const LevelState& state_;
    const OpenedLevel& level_;
    const CollisionSource& collision_;
    Verification result_;
};

} // namespace

Verification verifyLevel(const LevelState& state, Progress& progress) {
    return LevelVerifier(state).verify(progress);
}

} // namespace trestle::ratchet
