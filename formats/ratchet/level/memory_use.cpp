#include "formats/ratchet/level/memory_use.h"

#include "core/base/text.h"
#include "formats/ratchet/codec/limits.h"

namespace trestle::ratchet {
namespace {

/// Nothing if there is none, or it is damaged or belongs to other ties.
std::optional<OwnershipFile> sideFileOfTies(const OpenedLevel& level) {
    if (!level.ownershipFile.bytes) {
        return std::nullopt;
    }
    std::vector<TiePose> poses;
    std::ranges::transform(level.shownGameplay().ties, std::back_inserter(poses), poseOf);
    try {
        OwnershipFile file = readOwnershipFile(*level.ownershipFile.bytes);
        return file.tiesChecksum == checksumOfPoses(poses) ? std::optional(std::move(file)) : std::nullopt;
    } catch (const Error&) {
        return std::nullopt;
    }
}

/// The side file comes before the backup, which may be that of a copy that had grown already.
OriginalSize findOriginalSize(const OpenedLevel& level) {
    const std::optional<OwnershipFile> side = sideFileOfTies(level);
    if (side && side->originalSize) {
        return {*side->originalSize, OriginalSize::Source::SideFile};
    }
    if (const std::optional<ResidentSize> kept = level.sizeInBackup ? level.sizeInBackup() : std::nullopt) {
        return {*kept, OriginalSize::Source::Backup};
    }
    OriginalSize original{openedSizeOf(level)};
    if (side) {
        original.size.ties = std::ssize(side->firstTies);
        original.source = OriginalSize::Source::SideFileTiesOnly;
    }
    return original;
}

std::string describeOriginal(const OpenedLevel& level) {
    switch (originalSizeOf(level).source) {
    case OriginalSize::Source::SideFile:
        return fmt::format("Measured against the original size that {} records.", level.ownershipFile.name);
    case OriginalSize::Source::Backup:
        return "Measured against the level's backup.";
    case OriginalSize::Source::SideFileTiesOnly:
        return fmt::format(
            "{} records only the original ties, so classes, textures, collision and shrubs that "
            "earlier saves added are not counted.",
            level.ownershipFile.name);
    case OriginalSize::Source::AsOpened:
        break;
    }
    return "Measured against the file as it was opened: it has no backup or side file that records an "
           "earlier size.";
}

double inMegabytes(std::int64_t bytes) {
    return static_cast<double>(bytes) / 1e6;
}

} // namespace

std::int64_t memoryBytesOf(const ResidentSize& size) {
    return size.coreBytes + gameBytesPerTie * size.ties + gameBytesPerShrub * size.shrubs +
           gameBytesPerMoby * size.mobys;
}

ResidentSize openedSizeOf(const OpenedLevel& level) {
    const OpenedGameplay& shown = level.shownGameplay();
    return {level.core.bytes ? std::ssize(*level.core.bytes) : 0, std::ssize(shown.ties),
            std::ssize(shown.shrubs), std::ssize(shown.mobys)};
}

ResidentSize sizeWithCore(const LevelState& state, std::size_t coreBytes) {
    return {static_cast<std::int64_t>(coreBytes), static_cast<std::int64_t>(state.ties().count()),
            static_cast<std::int64_t>(state.shrubs().count()),
            static_cast<std::int64_t>(state.mobys().count())};
}

const OriginalSize& originalSizeOf(const OpenedLevel& level) {
    return level.lazyOriginalSize.get([&] { return findOriginalSize(level); });
}

Budget memoryBudgetOf(const OpenedLevel& level, const ResidentSize& size) {
    return {.name = "memory",
            .title = "Memory",
            .used = memoryBytesOf(size) - memoryBytesOf(originalSizeOf(level).size),
            .limit = gameFreeBytes,
            .help = fmt::format("A retail level leaves about {:g} MB of the console's memory free. {}",
                                inMegabytes(gameFreeBytes), describeOriginal(level))};
}

std::string describeGrowth(const OpenedLevel& level, const ResidentSize& size) {
    const ResidentSize& original = originalSizeOf(level).size;
    std::vector<std::string> added;
    const auto add = [&](std::int64_t ResidentSize::*field, const char* noun, const char* suffix) {
        if (size.*field > original.*field) {
            added.push_back(counted(size.*field - original.*field, noun) + suffix);
        }
    };
    add(&ResidentSize::ties, "tie", "");
    add(&ResidentSize::shrubs, "shrub", "");
    add(&ResidentSize::mobys, "moby", "");
    add(&ResidentSize::coreBytes, "byte", " of classes, textures and collision");
    const Budget budget = memoryBudgetOf(level, size);
    const std::string amount = budget.used < 10'000 ? counted(budget.used, "byte")
                                                    : fmt::format("{:.2f} MB", inMegabytes(budget.used));
    return fmt::format(
        "The level has grown by {}, and takes {} more memory than the original. A retail level "
        "has about {:g} MB free{}.",
        fmt::join(added, " and "), amount, inMegabytes(budget.limit),
        budget.used > budget.limit ? ", so the game will probably crash: delete ties or use simpler models"
                                   : "");
}

} // namespace trestle::ratchet
