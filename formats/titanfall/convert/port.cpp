#include "formats/titanfall/convert/port.h"

#include "core/base/text.h"
#include "formats/titanfall/check/map_checks.h"
#include "formats/titanfall/convert/prop_collision.h"
#include "formats/titanfall/derive/compile.h"
#include "formats/titanfall/edit/fixes.h"

#include <future>
#include <set>

namespace trestle::titanfall {
namespace {

struct PortLog {
    std::vector<std::string> converted;
    std::vector<std::string> dropped;
    std::vector<std::string> notDone;
};

/// What would be an error in version 37, where a failing node is one too.
std::vector<Problem> faultsForPort(const MapState& state, Progress& progress) {
    std::vector<Problem> problems = checkMap(state, *compile(state), progress);
    std::erase_if(problems, [](const Problem& problem) {
        return (problem.severity != Problem::Severity::Error && problem.rule != "node-bounds") ||
               problem.rule == "physics-count";
    });
    return problems;
}

void mendForPort(MapState& state, const std::vector<Problem>& faults, PortLog& log) {
    const MapState before = state;
    for (const Problem& problem : faults) {
        const bool ofHeader = problem.object.kind == kind::tricoll;
        if (ofHeader && !state.header(problem.object.key).exists) {
            continue;
        }
        const std::string place =
            ofHeader ? fmt::format("tricoll/{}: ", before.numberOf(problem.object.key)) : "";
        if (problem.fix.empty()) {
            log.notDone.push_back(fmt::format("{}{} is not fixed: {}", place, problem.rule, problem.message));
        } else {
            applyFix(state, problem.rule, problem.object);
            log.converted.push_back(
                fmt::format("{}fixed {} ({})", place, problem.rule, lowerCase(problem.fix)));
        }
    }
}

void widenProbeReferences(Lumps& lumps, PortLog& log) {
    constexpr std::size_t oldSize = 16;
    const ByteView old = lumps[lump::probeReferences].view();
    if (old.size() % oldSize != 0) {
        fail("{} has {} bytes, which is not a multiple of its record size, {}",
             lumpTitle(lump::probeReferences), old.size(), oldSize);
    }
    Bytes widened;
    for (std::size_t offset = 0; offset < old.size(); offset += oldSize) {
        append(widened, old.subspan(offset, oldSize));
        append<std::uint32_t>(widened, 0);
    }
    log.converted.push_back(counted(old.size() / oldSize, "light probe reference") + ", from 16 bytes to 20");
    lumps.replace(lump::probeReferences, std::move(widened));
}

void blankRealTimeLights(Lumps& lumps, PortLog& log) {
    const std::size_t texels = lumps[lump::realTimeLights].size() / 4;
    if (9 * texels > largestMap) {
        fail("the real-time lights would take {} bytes; a map's limit is 2 GiB", 9 * texels);
    }
    lumps.replace(lump::realTimeLights, Bytes(9 * texels));
    if (texels > 0) {
        log.dropped.push_back(fmt::format("the real-time lights of {}, whose new form is not known",
                                          counted(texels, "lightmap texel")));
    }
}

void portProps(Lumps& lumps, std::span<const Path> modelFolders, PortLog& log) {
    const StaticProps props = readProps(lumps);
    lumps.replace(lump::game, writeProps(lumps, props));
    log.converted.push_back(counted(props.props.size(), "static prop") + ", to version 13");
    if (!props.props.empty()) {
        log.dropped.emplace_back(
            "the static props' lists of leaves, and their other fields that version 13 lacks");
    }
    const PropFiling filing = fileProps(lumps, props, modelFolders);
    if (filing.filed > 0) {
        log.converted.push_back(counted(filing.filed, "solid prop") + ", added to the collision grid");
    }
    if (filing.failed > 0) {
        log.notDone.push_back(counted(filing.failed, "prop") +
                              " will not be solid, because their model files are missing or unusable:");
        log.notDone.insert(log.notDone.end(), filing.failures.begin(), filing.failures.end());
    }
}

/// The visibility and shadow lumps number the props after the meshes, from a base that Titanfall 2 rounds up.
void renumberProps(Lumps& lumps, PortLog& log) {
    constexpr std::size_t levelInfo = 0x7B;
    constexpr std::array<std::size_t, 2> referenceLumps{0x64, 0x78};
    if (lumps[levelInfo].size() < 12) {
        log.notDone.push_back(fmt::format(
            "the props are not renumbered and may not draw, since {} is too short", lumpTitle(levelInfo)));
        return;
    }
    const auto base = lumps.reader(levelInfo).read<std::uint32_t>(8, "the first prop's number");
    const std::uint64_t shift = roundUp(base, 64) - base;
    std::size_t renumbered = 0;
    for (const std::size_t index : referenceLumps) {
        Bytes references = lumps[index].copy();
        for (std::size_t offset = 0; offset + 2 <= references.size(); offset += 2) {
            const auto object = loadUnchecked<std::uint16_t>(&references[offset]);
            if (object >= base && object + shift > UINT16_MAX) {
                throw Error(lumpTitle(index), offset,
                            fmt::format("object {} would become {} in Titanfall 2; the limit is 65,535",
                                        object, object + shift));
            }
            if (object >= base) {
                store<std::uint16_t>(references, offset, object + shift);
                ++renumbered;
            }
        }
        lumps.replace(index, std::move(references));
    }
    if (renumbered > 0 && shift > 0) {
        log.converted.push_back(
            fmt::format("{} to props in the visibility and shadow lumps, to count from {} instead of {}",
                        counted(renumbered, "reference"), base + shift, base));
    }
}

void noteBreakables(const EntityTable& entities, PortLog& log) {
    const auto count = std::ranges::count_if(entities.existingRows(), [&](std::uint32_t key) {
        return entities[key].entity.value("classname").starts_with("func_breakable");
    });
    if (count > 0) {
        log.notDone.push_back(
            fmt::format("func_breakable entities are reported to crash Titanfall 2, and the map has {}; "
                        "delete them",
                        count));
    }
}

void noteWhatIsCopied(PortLog& log) {
    log.notDone.insert(log.notDone.end(),
                       {"the tangent fields of render vertices, the cubemaps and the lights keep Titanfall's "
                        "form, so the map may not draw properly",
                        "the world's contents keep Titanfall's bits, as in community maps for Titanfall 2",
                        "the physics lumps 0x1D, 0x3E and 0x46 are copied, though Titanfall 2 does not use "
                        "them; its new lumps 0x04 to 0x07, 0x37 and 0x7A are not made",
                        "materials, models and scripts are outside the map, and must be ported separately"});
}

std::vector<std::string> materialsNeeded(const Lumps& lumps) {
    std::set<std::string> names;
    for (const Texture& texture : readTextures(lumps)) {
        names.insert(texture.name);
    }
    return {names.begin(), names.end()};
}

std::vector<std::string> modelsNeeded(const MapState& state) {
    const OpenedMap& map = state.opened();
    std::set<std::string> names;
    for (std::size_t model = 0; model < map.props.models.size(); ++model) {
        names.insert(printable(map.props.modelName(model)));
    }
    for (const std::uint32_t key : state.entities.existingRows()) {
        if (const std::string_view model = state.entities[key].entity.value("model");
            lowerCase(model).ends_with(".mdl")) {
            names.insert(printable(model));
        }
    }
    return {names.begin(), names.end()};
}

PortedMap portWithFaults(MapState state, const std::vector<Problem>& faults,
                         std::span<const Path> modelFolders) {
    for (const Path& folder : modelFolders) {
        if (!fileExists(folder)) {
            throw Error("the model folder does not exist").inFile(folder);
        }
    }
    PortLog log;
    log.converted.emplace_back("the version, from 29 to 37");
    mendForPort(state, faults, log);
    Lumps lumps = compileFor(state, titanfall2Version)->lumpsToSave();
    log.converted.push_back(
        fmt::format("the bevels of {}, from 10 bits to 11", counted(state.headerCount(), "TriColl header")));
    widenProbeReferences(lumps, log);
    blankRealTimeLights(lumps, log);
    portProps(lumps, modelFolders, log);
    renumberProps(lumps, log);
    noteBreakables(state.entities, log);
    noteWhatIsCopied(log);
    return {lumps,
            {{{"converted", "Converted", log.converted},
              {"dropped", "Dropped", log.dropped},
              {"not_done", "Not done", log.notDone},
              {"materials", "Materials that the map needs", materialsNeeded(lumps)},
              {"models", "Models that the map needs", modelsNeeded(state)}}}};
}

} // namespace

PortedMap portToTitanfall2(MapState state, std::span<const Path> modelFolders, Progress& progress) {
    const std::vector<Problem> faults = faultsForPort(state, progress);
    return portWithFaults(std::move(state), faults, modelFolders);
}

Report portWhileChecking(const MapState& state, std::span<const Path> modelFolders, Progress& progress,
                         const PortWriter& write) {
    const std::shared_future<std::vector<Problem>> faults =
        std::async(std::launch::async, [&] { return faultsForPort(state, progress); });
    const auto requireNoFault = [&] {
        if (!faults.get().empty()) {
            fail("the map must be fixed first");
        }
    };
    try {
        const PortedMap map = portWithFaults(state, {}, modelFolders);
        write(map.lumps, requireNoFault);
        requireNoFault();
        return map.report;
    } catch (const Error&) {
        if (faults.get().empty()) {
            throw;
        }
    }
    const PortedMap map = portWithFaults(state, faults.get(), modelFolders);
    write(map.lumps, {});
    return map.report;
}

} // namespace trestle::titanfall
