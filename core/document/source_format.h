#pragma once

#include "core/document/format.h"
#include "core/sources/folder_source.h"

namespace trestle {

/// The base of a game's format, which reads a level and its other files from a Source.
class SourceFormat : public Format {
public:
    bool recognises(const File& file) const final { return accepts(localFiles(), file.path()); }
    std::unique_ptr<Document> open(const File& file, std::optional<int> level,
                                   Progress& progress) const final {
        return openFrom(localFiles(), file.path(), level, progress);
    }

    std::unique_ptr<Document> openFrom(const Source& source, const Path& name, std::optional<int> level,
                                       Progress& progress) const override = 0;

protected:
    bool accepts(const Source& source, const Path& name) const override = 0;
};

} // namespace trestle
