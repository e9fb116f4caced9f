#include "core/sources/unpacking.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/io/safe_names.h"
#include "core/io/safe_save.h"

#include <map>

namespace trestle {
namespace {

/// Up to here a file is read in one piece, which lets an archive check its checksum.
constexpr std::uint64_t unpackedAtOnce = std::uint64_t{2} << 30;
/// Larger files are unpacked one at a time, to bound the memory.
constexpr std::uint64_t unpackedSideBySide = 16 << 20;

bool isUnpackedAlready(const File& packed, const Path& target) {
    const File present(target);
    for (std::uint64_t offset = 0; offset < packed.size(); offset += unpackedSideBySide) {
        const std::uint64_t length = std::min(unpackedSideBySide, packed.size() - offset);
        if (!present.holds(offset, packed.read(offset, length, "content"))) {
            return false;
        }
    }
    return present.size() == packed.size();
}

/// Returns why it could not be read, if so.
std::string unpackOneFile(const Source& source, const Path& name, const Path& target, Progress& progress) {
    std::optional<Bytes> content;
    try {
        if (const File packed = source.open(name); packed.size() <= unpackedAtOnce) {
            content = readAll(packed, unpackedAtOnce);
        }
    } catch (const Error& error) {
        return error.inFile(source.pathOf(name)).what();
    }
    createFolder(target.parent_path());
    StagedFile staged(target);
    content ? staged.append(*content) : staged.copyFrom(source.open(name), progress);
    staged.commit();
    return {};
}

std::vector<Path> unpackedNamesOf(const Source& source, std::span<const ListedFile> files) {
    // Among all, so that a file gets one name whichever others are chosen.
    std::vector<Path> all;
    std::ranges::transform(allFilesOf(source), std::back_inserter(all), &ListedFile::name);
    std::map<Path, Path> safe;
    for (std::size_t place = 0; const Path& path : safePaths(all)) {
        safe[all[place++]] = path;
    }
    std::vector<Path> names;
    std::ranges::transform(files, std::back_inserter(names),
                           [&](const ListedFile& file) { return safe.at(file.name); });
    return names;
}

} // namespace

std::vector<ListedFile> allFilesOf(const Source& source) {
    std::vector<ListedFile> files;
    for (std::vector<Path> folders{Path()}; !folders.empty();) {
        const std::vector<Path> names = source.list(folders.back());
        folders.pop_back();
        for (const Path& name : names) {
            if (const Source::Entry entry = source.entry(name).value_or(Source::Entry()); entry.isFolder) {
                folders.push_back(name);
            } else {
                files.push_back({name, entry.size});
            }
        }
    }
    std::ranges::sort(
        files, {}, [](const ListedFile& file) -> auto& { return file.name.native(); });
    return files;
}

std::vector<ListedFile> filesNamed(const Source& source, std::span<const std::string> names) {
    std::vector<ListedFile> files = allFilesOf(source);
    std::vector<std::string> starts;
    for (const std::string& name : names) {
        std::string& start = starts.emplace_back(lowerCase(name));
        std::ranges::replace(start, '\\', '/');
        start = toPortableText((toPath(start).relative_path() / "").lexically_normal());
    }
    std::vector<bool> used(names.size());
    std::erase_if(files, [&](const ListedFile& file) {
        const std::string own = lowerCase(toPortableText(file.name)) + "/";
        bool isNamed = false;
        for (std::size_t index = 0; index < starts.size(); ++index) {
            if (own.starts_with(starts[index])) {
                used[index] = isNamed = true;
            }
        }
        return !isNamed;
    });
    if (const auto unused = std::find(used.begin(), used.end(), false); unused != used.end()) {
        fail("it has no file or folder \"{}\"", printable(names[unused - used.begin()]));
    }
    return files;
}

std::vector<std::string> renamedByUnpacking(const Source& source, std::span<const ListedFile> files) {
    std::vector<std::string> lines;
    for (std::size_t place = 0; const Path& name : unpackedNamesOf(source, files)) {
        if (const Path& own = files[place++].name; own != name) {
            lines.push_back(fmt::format("{} is named {}, which every system can hold",
                                        printable(toPortableText(own)), toPortableText(name)));
        }
    }
    return lines;
}

std::vector<std::string> unpackFiles(const Source& source, std::span<const ListedFile> files,
                                     const Path& folder, Progress& progress) {
    const std::vector<Path> targets = unpackedNamesOf(source, files);
    std::vector<const ListedFile*> small;
    std::vector<const ListedFile*> large;
    for (const ListedFile& file : files) {
        progress.report(0);
        if (const Path target = folder / targets[&file - files.data()]; !fileExists(target)) {
            (file.size <= unpackedSideBySide ? small : large).push_back(&file);
        } else if (!isUnpackedAlready(source.open(file.name), target)) {
            throw Error("exists and differs from the packed file, so nothing was unpacked; remove it, or "
                        "choose another folder")
                .inFile(target);
        }
    }
    createFolder(folder);
    std::vector<std::string> faults(files.size());
    std::atomic<std::size_t> done = 0;
    const auto unpack = [&](const ListedFile* file) {
        progress.report(static_cast<double>(done++) / static_cast<double>(files.size()));
        faults[file - files.data()] =
            unpackOneFile(source, file->name, folder / targets[file - files.data()], progress);
    };
    parallelFor(small.size(), [&](std::size_t index) { unpack(small[index]); });
    std::ranges::for_each(large, unpack);
    std::erase(faults, "");
    return faults;
}

} // namespace trestle
