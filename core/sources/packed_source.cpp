#include "core/sources/packed_source.h"

#include "core/base/text.h"
#include "core/sources/folder_saver.h"

namespace trestle {
namespace {

constexpr std::size_t maxPackedNames = 250'000;
constexpr std::size_t maxPackedNameBytes = 512;

std::pair<std::string_view, std::string_view> cutAtLastSlash(std::string_view path) {
    const std::size_t slash = path.rfind('/');
    return {path.substr(0, slash == std::string_view::npos ? 0 : slash), path.substr(slash + 1)};
}

class ReadOnlySaver final : public LevelSaver {
public:
    explicit ReadOnlySaver(const Path& container) : container_(resolved(container)) {}

    std::vector<std::string> save(const std::vector<LevelFileState>& files, Purpose purpose) override {
        for (Path path = files.front().path; path.has_relative_path(); path = path.parent_path()) {
            if (isSameFile(path, container_)) {
                throw Error(fmt::format("a level inside {} cannot be saved in place; save it to a folder",
                                        toText(container_.filename())))
                    .inFile(files.front().path);
            }
        }
        return elsewhere_.save(files, purpose);
    }

private:
    Path container_;
    FolderSaver elsewhere_;
};

} // namespace

std::vector<Path> PackedSource::list(const Path& folder) const {
    const std::string parent = keyOf(folder / "file").first;
    std::vector<Path> names;
    for (auto item = items_.lower_bound({parent, {}}); item != items_.end() && item->first.first == parent;
         ++item) {
        // As text, so that Windows does not take "b:c" for a drive.
        names.push_back(toPath(toPortableText(folder / "") + item->first.second));
    }
    return names;
}

std::optional<Source::Entry> PackedSource::entry(const Path& name) const {
    const auto found = items_.find(keyOf(name));
    return found != items_.end() ? std::optional(found->second.entry) : std::nullopt;
}

File PackedSource::open(const Path& name) const {
    return namingFile(pathOf(name), [&] {
        const auto found = items_.find(keyOf(name));
        if (found == items_.end()) {
            fail("cannot open: {} has no such file", toText(container_.filename()));
        }
        if (found->second.entry.isFolder) {
            fail("is a folder, not a file");
        }
        return File(pathOf(name), content(found->second.index));
    });
}

std::shared_ptr<LevelSaver> PackedSource::saverOf(const Path& /*mainFile*/) const {
    return std::make_shared<ReadOnlySaver>(container_);
}

void PackedSource::add(const Path& name, Entry entry, std::size_t index) {
    // As text, because a disc has thousands of names, and each step of a Path is allocated.
    const std::string text = toPortableText(name);
    const auto isSpecial = [](std::string_view step) { return step.empty() || step == "." || step == ".."; };
    if (text.empty() || name.has_root_path() || std::ranges::any_of(split(text, '/'), isSpecial)) {
        fail("\"{}\" is not a valid file name", toText(name));
    }
    if (text.size() > maxPackedNameBytes) {
        fail("a path has {} bytes; the limit is {}", text.size(), maxPackedNameBytes);
    }
    Item item{entry, index};
    for (std::string_view next = text; !next.empty(); item = {.entry = {.isFolder = true}}) {
        const auto [folder, file] = cutAtLastSlash(next);
        next = items_.try_emplace(Key(folder, file), item).second ? folder : "";
    }
    if (items_.size() > maxPackedNames) {
        fail("it has more than {} files and folders, which is the limit", maxPackedNames);
    }
}

PackedSource::Key PackedSource::keyOf(const Path& name) {
    const std::string text = toPortableText(name.lexically_normal());
    const auto [folder, file] = cutAtLastSlash(text);
    return {std::string(folder), std::string(file)};
}

} // namespace trestle
