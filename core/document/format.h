#pragma once

#include "core/document/document.h"
#include "core/io/file.h"

namespace trestle {

class Source;

/// A file that holds several levels, such as a disc.
struct Container {
    struct Level {
        int number = 0;
        std::string name;
    };

    /// As in Summary.
    std::string format;
    std::string title;
    std::vector<Level> levels;
};

/// A file as it was before a save over it: the first `size` bytes of `file`, with some pieces replaced.
struct OriginalFile {
    struct Piece {
        std::uint64_t offset = 0;
        Bytes bytes;
    };
    Path file;
    std::uint64_t size = 0;
    std::vector<Piece> pieces;
};

/// A path can lead through an archive: "a_dir.vpk/maps/a.bsp".
struct PackedPath {
    Path archive;
    Path name;
};

/// Set if the path continues past a file.
std::optional<PackedPath> splitPackedPath(const Path& path);

/// What one format makes of a file.
struct Recognition {
    bool accepted = false;
    /// Says what the file is, if the format knows it but cannot open it.
    std::optional<Error> refusal;
};

/// One sort of file that Trestle opens.
class Format {
public:
    virtual ~Format() = default;

    /// By content alone. Throws an Error that names what the file is if it is a relative that cannot be read.
    virtual bool recognises(const File& file) const = 0;
    /// Set if the file holds several levels.
    virtual std::optional<Container> container(const File& file) const;
    /// `level` is set, and is one of the container's, exactly if there is a container.
    virtual std::unique_ptr<Document> open(const File& file, std::optional<int> level,
                                           Progress& progress) const = 0;

    /// Of several files by which a level can be opened, the one that holds it.
    virtual Path mainFile(const Path& path) const { return path; }

    /// Whether a save over this main file has left a backup.
    virtual bool canRestore(const Path& path) const;
    virtual void restore(const Path& path) const;
    /// What restore() would put back. For a file that has a backup.
    virtual OriginalFile original(const Path& path) const;
    /// Of a container, every level unless one is named.
    virtual Verification verify(const File& file, std::optional<int> level, Progress& progress) const;

    /// The files that exist and belong with this main file.
    virtual std::vector<Path> siblings(const Path& path) const;
    /// The file or folder that restore() takes the original from.
    virtual Path backupPath(const Path& path) const;
    /// Throws an Error that says what to do instead, if a patch of this file alone would break the level.
    virtual void requirePatchable(const Path& /*path*/) const {}
    /// Whether there is a sign that Trestle had edited the file before its backup was made.
    virtual bool backupHasEdits(const Path& /*path*/) const { return false; }

    /// Throws no Error, so that a file which one format refuses can reach the next.
    Recognition recognise(const Source& source, const Path& name) const;
    /// As open(), which it calls unless the format is a SourceFormat.
    virtual std::unique_ptr<Document> openFrom(const Source& source, const Path& name,
                                               std::optional<int> level, Progress& progress) const;

    /// The files in it, if it is an archive of this game's. Throws an Error if it is one, and damaged.
    virtual std::shared_ptr<const Source> archive(const File& /*file*/) const { return nullptr; }
    /// The archives in the game's folder, the preferred ones first.
    virtual std::vector<Path> archivesIn(const Path& /*folder*/) const { return {}; }
    /// The main files in one of its archives.
    virtual std::vector<Path> levelsIn(const Source& /*archive*/) const { return {}; }

protected:
    /// As recognises(), which it calls unless the format is a SourceFormat. An Error becomes the refusal.
    virtual bool accepts(const Source& source, const Path& name) const;
};

/// Finds the format of a file. Every Error that leaves it names the file.
class FormatList {
public:
    /// The first to accept a file gets it; if none does, the first refusal is the error. `extensions` are
    /// only for file dialogs.
    FormatList(std::vector<const Format*> formats, std::vector<std::string> extensions);

    const std::vector<std::string>& extensions() const { return extensions_; }

    Path mainFile(const Path& path) const;
    std::optional<Container> container(const Path& path) const;
    /// A container needs a level, unless it has only one.
    Snapshot open(const Path& path, std::optional<int> level = {},
                  Progress& progress = Progress::unwatched()) const;
    bool canRestore(const Path& path) const;
    void restore(const Path& path) const;
    /// For a file that canRestore().
    OriginalFile original(const Path& path) const;
    Verification verify(const Path& path, std::optional<int> level = {},
                        Progress& progress = Progress::unwatched()) const;
    /// Whether it is a file of one of the games, readable or not.
    bool recognises(const Path& path) const;
    /// For output that is not a level: throws if `target` is one of the files of `level`, a backup or a disc.
    void requireApart(const Path& target, const Path& level) const;
    /// Any reasons to think that what restore() gives is not the level as the game shipped it.
    std::vector<std::string> restoreWarnings(const Path& path) const;
    /// As in Format; empty for a file that is not a level.
    std::vector<Path> siblings(const Path& path) const;
    /// As in Format; any file that is not a level passes.
    void requirePatchable(const Path& path) const;
    /// As open(), for a file of any source.
    Snapshot openFrom(const Source& source, const Path& name, std::optional<int> level = {},
                      Progress& progress = Progress::unwatched()) const;

    /// The files of a game's archive or of a disc image. Throws an Error for anything else.
    std::shared_ptr<const Source> archive(const Path& path) const;
    /// The levels of a game's archive, or of those in a game's folder, as packed paths that open() takes.
    /// Not set for anything else.
    std::optional<std::vector<Path>> entries(const Path& path) const;
    /// The entry with that stem or path, or the only one; `path` itself if it has no entries.
    Path chooseEntry(const Path& path, const std::optional<std::string>& wanted) const;

private:
    /// Null unless it is a game's archive.
    std::shared_ptr<const Source> findArchive(const Path& path) const;
    const Format& formatOf(const Source& source, const Path& name) const;
    const Format& formatOf(const Path& path) const;
    /// Null if the file is missing, unreadable or not a level.
    const Format* findFormat(const Path& path) const;

    std::vector<const Format*> formats_;
    std::vector<std::string> extensions_;
};

} // namespace trestle
