#include "core/io/detail/system_files.h"

#include <fcntl.h>
#include <unistd.h>

namespace trestle {

std::error_code system::rename(const Path& from, const Path& to) {
    std::error_code code;
    std::filesystem::rename(from, to, code);
    return code;
}

std::error_code system::remove(const Path& path) {
    std::error_code code;
    std::filesystem::remove(path, code);
    return code;
}

std::error_code system::createFolders(const Path& path) {
    std::error_code code;
    std::filesystem::create_directories(path, code);
    return code;
}

std::error_code system::checkReplaceable(const Path& /*path*/) {
    return {};
}

std::error_code system::flush(int descriptor) {
    return fsync(descriptor) == 0 ? std::error_code() : std::error_code(errno, std::generic_category());
}

bool system::isHeld(const std::error_code& /*code*/) {
    return false;
}

std::string system::describe(const std::error_code& code) {
    return code.message();
}

FileSort sortOfFile(const Path& path) {
    std::error_code ignored;
    const auto status = std::filesystem::status(path, ignored);
    return !std::filesystem::exists(status)           ? FileSort::Missing
           : std::filesystem::is_regular_file(status) ? FileSort::Regular
           : std::filesystem::is_directory(status)    ? FileSort::Folder
                                                      : FileSort::Other;
}

bool isSymbolicLink(const Path& path) {
    std::error_code ignored;
    return std::filesystem::is_symlink(path, ignored);
}

void copyPermissions(const Path& from, const Path& to) {
    std::error_code ignored;
    if (const auto status = std::filesystem::status(from, ignored); std::filesystem::exists(status)) {
        std::filesystem::permissions(to, status.permissions(), ignored);
    }
}

void flushFolder(const Path& folder) {
    // Some file systems cannot do this, and the files are whole without it.
    if (const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY); descriptor >= 0) {
        fsync(descriptor);
        close(descriptor);
    }
}

std::vector<Path> filesIn(const Path& folder) {
    std::vector<Path> paths;
    std::error_code code;
    for (std::filesystem::directory_iterator entry(folder.empty() ? "." : folder, code), end;
         !code && entry != end; entry.increment(code)) {
        paths.push_back(entry->path());
    }
    return paths;
}

bool isSameFile(const Path& first, const Path& second) {
    std::error_code ignored;
    return std::filesystem::equivalent(first, second, ignored);
}

Path absolutePath(const Path& path) {
    std::error_code code;
    const Path full = std::filesystem::absolute(path, code);
    return code ? path : full.lexically_normal();
}

Path resolved(const Path& path) {
    std::error_code code;
    Path full = std::filesystem::weakly_canonical(std::filesystem::absolute(path, code), code);
    return code ? path : full;
}

FileStamp stampOf(const Path& path) {
    std::error_code code;
    const std::uint64_t size = std::filesystem::file_size(path, code);
    return code ? FileStamp{}
                : FileStamp{size, std::filesystem::last_write_time(path, code).time_since_epoch().count()};
}

} // namespace trestle
