#include "core/io/detail/process_end.h"
#include "core/io/detail/system_files.h"

#include <QFileInfo>

#define NOMINMAX 1
#define WIN32_LEAN_AND_MEAN
#include <io.h>
#include <windows.h>

namespace trestle {
namespace {

/// The form that has no limit on its length.
std::wstring longName(const Path& path) {
    const std::wstring full = absolutePath(path.empty() ? Path(".") : path).native();
    if (full.starts_with(LR"(\\?\)") || full.starts_with(LR"(\\.\)")) {
        return full;
    }
    return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

std::error_code lastError() {
    return {static_cast<int>(GetLastError()), std::system_category()};
}

/// A virus scanner opens each new file for a moment.
std::error_code retried(const std::function<bool()>& attempt) {
    for (DWORD pause = 10;; pause *= 2) {
        const std::error_code code = attempt() ? std::error_code() : lastError();
        if (!system::isHeld(code) || pause > 1000) {
            return code;
        }
        Sleep(pause);
    }
}

using OpenHandle = std::unique_ptr<void, decltype(&CloseHandle)>;

/// Null after a failure.
OpenHandle openHandle(const Path& path, DWORD access, DWORD sharing) {
    const HANDLE handle = CreateFileW(longName(path).c_str(), access, sharing, nullptr, OPEN_EXISTING,
                                      FILE_FLAG_BACKUP_SEMANTICS, nullptr);
    return {handle != INVALID_HANDLE_VALUE ? handle : nullptr, CloseHandle};
}

std::optional<BY_HANDLE_FILE_INFORMATION> informationOn(const Path& path) {
    BY_HANDLE_FILE_INFORMATION information{};
    const OpenHandle handle =
        path.empty() ? OpenHandle(nullptr, CloseHandle)
                     : openHandle(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE);
    return handle && GetFileInformationByHandle(handle.get(), &information) != 0 ? std::optional(information)
                                                                                 : std::nullopt;
}

std::uint64_t joined(DWORD high, DWORD low) {
    return std::uint64_t{high} << 32 | low;
}

} // namespace

std::error_code system::rename(const Path& from, const Path& to) {
    const DWORD flags =
        MOVEFILE_WRITE_THROUGH | (sortOfFile(from) == FileSort::Folder ? 0 : MOVEFILE_REPLACE_EXISTING);
    return retried([&] { return MoveFileExW(longName(from).c_str(), longName(to).c_str(), flags) != 0; });
}

std::error_code system::remove(const Path& path) {
    const FileSort sort = sortOfFile(path);
    const auto call = sort == FileSort::Folder ? RemoveDirectoryW : DeleteFileW;
    return sort == FileSort::Missing ? std::error_code()
                                     : retried([&] { return call(longName(path).c_str()) != 0; });
}

std::error_code system::createFolders(const Path& path) {
    const Path full = absolutePath(path);
    if (sortOfFile(full) == FileSort::Folder) {
        return {};
    }
    if (const std::error_code above =
            full.has_relative_path() ? createFolders(full.parent_path()) : std::error_code()) {
        return above;
    }
    const std::error_code code =
        CreateDirectoryW(longName(full).c_str(), nullptr) != 0 ? std::error_code() : lastError();
    // Another thread may have been first.
    return sortOfFile(full) == FileSort::Folder ? std::error_code() : code;
}

std::error_code system::checkReplaceable(const Path& path) {
    return fileExists(path) ? retried([&] { return openHandle(path, DELETE, 0) != nullptr; })
                            : std::error_code();
}

std::error_code system::flush(int descriptor) {
    return FlushFileBuffers(reinterpret_cast<HANDLE>(_get_osfhandle(descriptor))) != 0 ? std::error_code()
                                                                                       : lastError();
}

bool system::isHeld(const std::error_code& code) {
    // Replacing an open file is denied, and is no sharing violation.
    return code.value() == ERROR_SHARING_VIOLATION || code.value() == ERROR_ACCESS_DENIED ||
           code.value() == ERROR_USER_MAPPED_FILE;
}

std::string system::describe(const std::error_code& code) {
    return qt_error_string(code.value()).trimmed().toStdString();
}

int endProcess(int status) {
    std::fflush(nullptr);
    TerminateProcess(GetCurrentProcess(), status);
    return status;
}

FileSort sortOfFile(const Path& path) {
    const std::wstring name = longName(path);
    if (name.starts_with(LR"(\\.\)")) {
        return FileSort::Other;
    }
    const DWORD attributes = path.empty() ? INVALID_FILE_ATTRIBUTES : GetFileAttributesW(name.c_str());
    return attributes == INVALID_FILE_ATTRIBUTES          ? FileSort::Missing
           : (attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 ? FileSort::Folder
                                                          : FileSort::Regular;
}

bool isSymbolicLink(const Path& path) {
    const QFileInfo file(QString::fromStdWString(path.native()));
    return file.isSymbolicLink() || file.isJunction();
}

void copyPermissions(const Path& /*from*/, const Path& /*to*/) {
    // A new file gets those of its folder.
}

void flushFolder(const Path& /*folder*/) {
    // Each rename is written through.
}

std::vector<Path> filesIn(const Path& folder) {
    std::vector<Path> paths;
    WIN32_FIND_DATAW found{};
    std::wstring pattern = longName(folder);
    pattern += pattern.ends_with(L'\\') ? L"*" : L"\\*";
    const HANDLE search = FindFirstFileW(pattern.c_str(), &found);
    for (bool hasMore = search != INVALID_HANDLE_VALUE; hasMore;
         hasMore = FindNextFileW(search, &found) != 0) {
        if (const Path name = found.cFileName; name != "." && name != "..") {
            paths.push_back((folder.empty() ? "." : folder) / name);
        }
    }
    if (search != INVALID_HANDLE_VALUE) {
        FindClose(search);
    }
    return paths;
}

bool isSameFile(const Path& first, const Path& second) {
    const auto one = informationOn(first);
    const auto other = one ? informationOn(second) : std::nullopt;
    const auto indexOf = [](const auto& file) { return joined(file->nFileIndexHigh, file->nFileIndexLow); };
    // Some network drives give every file the index 0.
    return other && one->dwVolumeSerialNumber == other->dwVolumeSerialNumber &&
           indexOf(one) == indexOf(other) &&
           (indexOf(one) != 0 || lstrcmpiW(longName(first).c_str(), longName(second).c_str()) == 0);
}

Path absolutePath(const Path& path) {
    std::wstring full(GetFullPathNameW(path.c_str(), 0, nullptr, nullptr), L'\0');
    full.resize(GetFullPathNameW(path.c_str(), static_cast<DWORD>(full.size()), full.data(), nullptr));
    return full.empty() ? path : Path(full);
}

Path resolved(const Path& path) {
    Path full = absolutePath(path);
    // The folders above lead to the same place, with their links or without.
    if (isSymbolicLink(full)) {
        const QString target = QFileInfo(QString::fromStdWString(full.native())).canonicalFilePath();
        return target.isEmpty() ? full : absolutePath(target.toStdWString());
    }
    return full;
}

FileStamp stampOf(const Path& path) {
    const auto file = informationOn(path);
    if (!file || (file->dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0) {
        return {};
    }
    return {joined(file->nFileSizeHigh, file->nFileSizeLow),
            static_cast<std::int64_t>(
                joined(file->ftLastWriteTime.dwHighDateTime, file->ftLastWriteTime.dwLowDateTime))};
}

} // namespace trestle
