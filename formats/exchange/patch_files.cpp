#include "core/base/text.h"
#include "core/io/backup.h"
#include "core/io/file_checksum.h"
#include "core/io/save_steps.h"
#include "core/sources/disc_source.h"
#include "formats/exchange/bps.h"
#include "formats/exchange/detail/patch_codec.h"

#include <set>

namespace trestle::exchange {
namespace {

std::unique_ptr<PatchDecoder> decoderOf(const Path& patch, Progress& progress) {
    const File file(patch);
    if (file.holds(0, asBytes(vcdiffMagic))) {
        return vcdiffDecoder(patch, progress);
    }
    if (!file.holds(0, asBytes(bpsMagic))) {
        throw Error("patch", 0,
                    file.holds(0, asBytes("%XDZ"))
                        ? "this is a patch of xdelta 1, which is not VCDIFF; apply it with that program"
                        : "this is not a BPS patch, which starts with \"BPS1\", or an xdelta (VCDIFF) patch")
            .inFile(patch);
    }
    return bpsDecoder(patch, progress);
}

void requirePatchSource(const FileSum& actual, const PatchDecoder& patch) {
    if (patch.source.value_or(actual) == actual) {
        return;
    }
    if (patch.target == actual) {
        fail("the patch has been applied to this file already: it has the checksum of the result");
    }
    fail("the patch is for another source, of {} bytes with the checksum {:08X}; this file has {} bytes and "
         "{:08X}",
         patch.source->size, patch.source->checksum, actual.size, actual.checksum);
}

std::vector<std::string> warningsOfSiblings(const FormatList& formats, const Path& original,
                                            const Path& modified) {
    std::set<std::uint32_t> unchanged;
    for (const Path& sibling : formats.siblings(original)) {
        unchanged.insert(checksumOfFile(sibling));
    }
    std::vector<std::string> warnings;
    for (const Path& sibling : formats.siblings(modified)) {
        if (!unchanged.contains(checksumOfFile(sibling))) {
            warnings.push_back(fmt::format("{} differs too, and is not in the patch; share it with the patch",
                                           toText(sibling.filename())));
        }
    }
    return warnings;
}

} // namespace

const std::vector<std::string>& vcdiffExtensions() {
    static const std::vector<std::string> all{".xdelta", ".xdelta3", ".vcdiff"};
    return all;
}

PatchResult createPatch(const FormatList& formats, const Path& original, const Path& modified,
                        const Path& target, Progress& progress) {
    formats.requireApart(target, original);
    formats.requireApart(target, modified);
    if (fileExists(target) && formats.recognises(target)) {
        throw Error("is a level or an archive, which the patch would replace; choose a name that ends in "
                    ".bps or .xdelta")
            .inFile(target);
    }
    completeInterruptedSave(modified);
    formats.requirePatchable(original);
    formats.requirePatchable(modified);
    OriginalFile source{original, File(original).size()};
    Path changed = modified;
    if (isSameFile(original, modified)) {
        if (!formats.canRestore(original)) {
            throw Error(
                "has not been saved over, so it has no backup; specify the original and the modified file")
                .inFile(original);
        }
        source = formats.original(original);
        changed = formats.mainFile(modified);
        formats.requireApart(target, source.file);
    }
    BlockWriter output(target);
    const bool isVcdiff = std::ranges::count(vcdiffExtensions(), extensionOf(target)) > 0;
    const auto [before, after] = encodeDifferences(
        source, changed, *(isVcdiff ? vcdiffEncoder(output, changed) : bpsEncoder(output)), progress);
    output.flush();
    PatchResult result{output.size(), after.size, before.checksum};
    if (isSameFile(original, modified)) {
        result.warnings = formats.restoreWarnings(original);
    } else {
        result.warnings = warningsOfSiblings(formats, original, modified);
    }
    if (before == after) {
        result.warnings.emplace_back("the two files are the same, so the patch changes nothing");
    }
    output.staged().commit();
    return result;
}

PatchResult applyPatch(const FormatList& formats, const Path& source, const Path& patch, const Path& target,
                       Progress& progress) {
    if (isSameFile(patch, target)) {
        throw Error("is the patch itself; give the result another name").inFile(target);
    }
    Progress reading(progress, 0, 0.05);
    const std::unique_ptr<PatchDecoder> decoder = decoderOf(patch, reading);
    completeInterruptedSave(source);
    formats.requirePatchable(source);
    formats.requirePatchable(target);
    requireNoBackupFile(target);
    const bool isDisc = isDiscImage(File(source));
    if (!isDisc && !isSameFile(source, target)) {
        requireReplaceable(target);
    }
    // Before the source is read, so that no save of it can come between.
    const SaveLock lock(target);
    std::optional<FileWindow> original(std::in_place, source);
    const FileSum actual{original->size(), original->checksum(original->size(), progress, 0.05, 0.3)};
    namingFile(source, [&] { requirePatchSource(actual, *decoder); });

    const bool inPlace = isSameFile(source, target);
    const bool keepsOriginal = inPlace && !isDisc;

    BlockWriter output(target);
    Progress writing(progress, 0.3, 0.7);
    PatchResult result{stampOf(patch).size, 0, actual.checksum,
                       namingFile(source, [&] { return decoder->decode(*original, output, writing); })};
    result.modifiedSize = output.size();
    if (const FileSum made{output.size(), output.flush()}; decoder->target.value_or(made) != made) {
        throw Error("the result does not have the checksum that the patch gives for it").inFile(patch);
    }
    original.reset();
    output.staged().finish();
    std::optional<PendingBackup> backup;
    if (keepsOriginal) {
        backup.emplace(resolved(target), FileList{{{resolved(target).filename(), true}}});
    } else if (inPlace) {
        result.warnings.emplace_back("the disc image was replaced, and no copy of it is kept");
    }
    output.staged().commit();
    if (backup) {
        backup->keep();
    }
    return result;
}

} // namespace trestle::exchange
