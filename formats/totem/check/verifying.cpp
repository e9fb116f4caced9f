#include "formats/totem/check/verifying.h"

#include "formats/totem/level/payloads.h"

namespace trestle::totem {
namespace {

/// Empty if they are the same.
std::string howBytesDiffer(ByteView stored, ByteView again) {
    if (sameBytes(stored, again)) {
        return {};
    }
    const auto offset = std::ranges::mismatch(stored, again).in1 - stored.begin();
    return fmt::format("encodes to {} bytes instead of {}, which differ from offset 0x{:X}", again.size(),
                       stored.size(), offset);
}

} // namespace

Verification verifyLevel(const LevelState& state, Progress& progress) {
    const OpenedArchive& opened = state.opened();
    Verification result;
    const auto disagree = [&](std::string_view name, const std::string& how) {
        if (!how.empty()) {
            result.disagreements.push_back(fmt::format("{}: {}", name, how));
        }
    };
    const std::size_t files = opened.loose ? 1 : state.fileCount();
    std::size_t decoded = 0;
    std::size_t encoded = 0;
    std::size_t patches = 0;
    for (FileIndex file = 0; file < files; ++file) {
        progress.report(static_cast<double>(file) / static_cast<double>(files));
        const Asset& asset = state.asset(file);
        disagree(opened.keys[file], asset.damage);
        if (asset.as<std::monostate>() != nullptr) {
            continue;
        }
        ++decoded;
        patches += state.isSurface(file) ? state.surface(file).tables().looks.size() : 0;
        disagree(opened.keys[file], asset.endsExactly ? "" : "its size does not match its known fields");
        if (const auto again = reencode(opened.archive.entries[file].type, asset.payload, state.order())) {
            ++encoded;
            disagree(opened.keys[file], howBytesDiffer(asset.payload, *again));
        }
    }
    if (!opened.loose) {
        disagree(
            "the archive",
            howBytesDiffer(*opened.bytes, writeArchive(*opened.bytes, state.asStored().archive, {}).bytes));
    }
    result.totals = {{"files", files}, {"decoded", decoded}, {"encoded", encoded}, {"patches", patches}};
    return result;
}

} // namespace trestle::totem
