#include "core/sources/packed_source.h"

#include "core/base/text.h"
#include "core/sources/folder_saver.h"

namespace trestle {
namespace {

constexpr std::size_t maxPackedNames = 250'000;
constexpr std::size_t maxPackedNameBytes = 512;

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
    const auto isSpecial = [](const Path& part) { return part.empty() || part == "." || part == ".."; };
    if (name.empty() || name.has_root_path() || std::any_of(name.begin(), name.end(), isSpecial)) {
        fail("\"{}\" is not a valid file name", toText(name));
    }
    if (toText(name).size() > maxPackedNameBytes) {
        fail("a path has {} bytes; the limit is {}", toText(name).size(), maxPackedNameBytes);
    }
    Item item{entry, index};
    for (Path next = name; !next.empty() && items_.emplace(keyOf(next), item).second;
         next = next.parent_path()) {
        item = {.entry = {.isFolder = true}};
    }
    if (items_.size() > maxPackedNames) {
        fail("it has more than {} files and folders, which is the limit", maxPackedNames);
    }
}

PackedSource::Key PackedSource::keyOf(const Path& name) {
    const Path normal = name.lexically_normal();
    return {toText(normal.parent_path()), toText(normal.filename())};
}

} // namespace trestle
