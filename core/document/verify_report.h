#pragma once

#include "core/document/format.h"

// What `verify` reports. It is meant to be pasted into a bug report, so it names files but never their
// folders.
namespace trestle {

struct VerifiedFile {
    std::string name;
    Verification result;
    bool isReadable = true;

    std::string text() const;
};

VerifiedFile unreadableFile(const Path& path, const Error& error);

struct VerifyReport {
    std::vector<VerifiedFile> files;
    /// It is of a folder, or of an archive or a disc with several levels, and ends with their totals.
    bool isOfMany = false;

    std::size_t unreadable() const;
    std::size_t disagreements() const;
    /// Empty unless it is of many.
    std::string totalsText() const;
};

/// Of a file, a disc or every level below a folder. `each` gets a file as soon as it is done. Throws an Error
/// if a single file cannot be read, or a folder has no level.
VerifyReport verifyAll(const FormatList& formats, const Path& path, std::optional<int> level,
                       Progress& progress, const std::function<void(const VerifiedFile&)>& each = {});

} // namespace trestle
