#pragma once

#include "core/sources/source.h"

namespace trestle {

/// A disc image or an archive. A subclass reads its directory into add(), and gives each file's content.
/// Its levels are saved to folders only, unless it overrides saverOf().
class PackedSource : public Source {
public:
    std::vector<Path> list(const Path& folder) const final;
    std::optional<Entry> entry(const Path& name) const final;
    File open(const Path& name) const final;
    Path pathOf(const Path& name) const final { return container_ / name; }
    std::shared_ptr<LevelSaver> saverOf(const Path& mainFile) const override;

protected:
    explicit PackedSource(Path container) : container_(std::move(container)) {}

    /// Adds the folders above it too. Of two entries with one name the first counts. Throws an Error for a
    /// name that leads out of the source, and past the limits on names.
    void add(const Path& name, Entry entry, std::size_t index);
    /// Of the file that was added with this index.
    virtual std::shared_ptr<const FileContent> content(std::size_t index) const = 0;

private:
    struct Item {
        Entry entry;
        std::size_t index = 0;
    };
    /// The folder and the file's own name, so that a folder's entries are adjacent.
    using Key = std::pair<std::string, std::string>;

    static Key keyOf(const Path& name);

    Path container_;
    std::map<Key, Item> items_;
};

} // namespace trestle
