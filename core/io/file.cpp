#include "core/io/file.h"

#include "core/base/text.h"
#include "core/io/file_content.h"

#include <QFile>
#include <QFileInfo>
#include <QLockFile>

#ifdef _WIN32
#include <io.h>
#else
#include <fcntl.h>
#include <unistd.h>
#endif

namespace trestle {
namespace {

std::function<void()> beforeWriteHook;

void beforeWrite() {
    if (beforeWriteHook) {
        beforeWriteHook();
    }
}

QString qtPath(const Path& path) {
    QString text = QString::fromStdString(toText(path));
    // Qt would open a file of another name.
    if (text.toStdString() != toText(path)) {
        throw Error("its path is not valid UTF-8").inFile(path);
    }
    return text;
}

void requireNoError(const std::error_code& code, const Path& path, std::string_view action) {
    if (code) {
        throw Error(fmt::format("cannot {}: {}", action, code.message())).inFile(path);
    }
}

bool syncDescriptor(int descriptor) {
#ifdef _WIN32
    return _commit(descriptor) == 0;
#else
    return fsync(descriptor) == 0;
#endif
}

} // namespace

File::File(Path path, Mode mode) : path_(std::move(path)), file_(std::make_unique<QFile>(qtPath(path_))) {
    std::error_code ignored;
    const auto status = std::filesystem::status(path_, ignored);
    // Opening a pipe or a device could block for ever.
    if (std::filesystem::exists(status) && !std::filesystem::is_regular_file(status)) {
        throw Error(std::filesystem::is_directory(status) ? "is a folder, not a file"
                                                          : "is not a regular file")
            .inFile(path_);
    }
    if (mode != Mode::Read) {
        beforeWrite();
    }
    const QIODevice::OpenMode access = mode == Mode::Read     ? QIODevice::ReadOnly
                                       : mode == Mode::Update ? QIODevice::ReadWrite | QIODevice::ExistingOnly
                                                              : QIODevice::ReadWrite | QIODevice::Truncate;
    require(file_->open(access | QIODevice::Unbuffered), mode == Mode::Read ? "open" : "write");
}

File::File(Path path, std::shared_ptr<const FileContent> content)
    : path_(std::move(path)), content_(std::move(content)) {
    expect(content_ != nullptr, "a file has content");
}

File::~File() = default;

std::uint64_t File::size() const {
    const std::lock_guard guard(mutex_);
    return content_ ? content_->size() : file_->size();
}

Bytes File::read(std::uint64_t offset, std::uint64_t length, std::string_view what) const {
    requireInside(offset, length, what);
    Bytes bytes(length);
    readInto(offset, bytes, what);
    return bytes;
}

void File::readInto(std::uint64_t offset, std::span<std::uint8_t> buffer, std::string_view what) const {
    requireInside(offset, buffer.size(), what);
    if (content_) {
        namingFile(path_, [&] { content_->readInto(offset, buffer); });
        return;
    }
    const std::lock_guard guard(mutex_);
    const auto length = static_cast<qint64>(buffer.size());
    require(file_->seek(offset) && file_->read(reinterpret_cast<char*>(buffer.data()), length) == length,
            "read");
}

bool File::holds(std::uint64_t offset, ByteView expected) const {
    if (offset > size() || expected.size() > size() - offset) {
        return false;
    }
    Bytes block(std::min<std::size_t>(expected.size(), 1 << 18));
    for (std::size_t done = 0; done < expected.size(); done += block.size()) {
        block.resize(std::min(block.size(), expected.size() - done));
        readInto(offset + done, block, "data");
        if (!sameBytes(block, expected.subspan(done, block.size()))) {
            return false;
        }
    }
    return true;
}

void File::write(std::uint64_t offset, ByteView bytes) {
    QFile& file = writable();
    const std::lock_guard guard(mutex_);
    require(file.seek(offset), "write");
    // A write that stops half way gives no cause; the next one does.
    for (qint64 written = 0; !bytes.empty(); bytes = bytes.subspan(written)) {
        written = file.write(asText(bytes).data(), std::ssize(bytes));
        require(written > 0, "write");
    }
}

void File::resize(std::uint64_t length) {
    QFile& file = writable();
    const std::lock_guard guard(mutex_);
    require(file.resize(length), "resize");
}

void File::flush() {
    if (!syncDescriptor(writable().handle())) {
        requireNoError({errno, std::generic_category()}, path_, "write");
    }
}

void File::requireInside(std::uint64_t offset, std::uint64_t length, std::string_view what) const {
    const std::uint64_t end = size();
    if (offset > end || length > end - offset) {
        throw Error(std::string(what), offset,
                    fmt::format("needs {} bytes, but the file ends at 0x{:X}: it is truncated or damaged",
                                length, end))
            .inFile(path_);
    }
}

void File::require(bool succeeded, std::string_view action) const {
    if (!succeeded) {
        throw Error(fmt::format("cannot {}: {}", action, file_->errorString().toStdString())).inFile(path_);
    }
}

QFile& File::writable() {
    expect(file_ != nullptr, "only a file on disk is written");
    beforeWrite();
    return *file_;
}

Bytes readFile(const Path& path, std::uint64_t limit) {
    return readAll(File(path), limit);
}

Bytes readAll(const File& file, std::uint64_t limit) {
    if (file.size() > limit) {
        throw Error(fmt::format("has {} bytes, and the limit for such a file is {}", file.size(), limit))
            .inFile(file.path());
    }
    return file.read(0, file.size(), "content");
}

void renameFile(const Path& from, const Path& to) {
    beforeWrite();
    std::error_code code;
    std::filesystem::rename(from, to, code);
    requireNoError(code, to, "replace");
}

void removeFile(const Path& path) {
    beforeWrite();
    std::error_code code;
    std::filesystem::remove(path, code);
    requireNoError(code, path, "remove");
}

void createFolder(const Path& path) {
    beforeWrite();
    std::error_code code;
    std::filesystem::create_directories(path, code);
    requireNoError(code, path, "create the folder");
}

void copyPermissions(const Path& from, const Path& to) {
    std::error_code ignored;
    if (const auto status = std::filesystem::status(from, ignored); std::filesystem::exists(status)) {
        std::filesystem::permissions(to, status.permissions(), ignored);
    }
}

void flushFolder([[maybe_unused]] const Path& folder) {
#ifndef _WIN32
    // Some file systems cannot do this, and the files are whole without it.
    if (const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY); descriptor >= 0) {
        syncDescriptor(descriptor);
        close(descriptor);
    }
#endif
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

bool fileExists(const Path& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
}

bool isWritable(const Path& path) {
    return !fileExists(path) || QFileInfo(qtPath(path)).isWritable();
}

bool isSameFile(const Path& first, const Path& second) {
    std::error_code ignored;
    return std::filesystem::equivalent(first, second, ignored);
}

Path withSuffix(const Path& path, std::string_view suffix) {
    return Path(path) += toPath(suffix);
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

SaveLock::SaveLock(const Path& path)
    : lock_(std::make_unique<QLockFile>(qtPath(withSuffix(resolved(path), ".trestle-lock")))) {
    lock_->setStaleLockTime(0);
    if (lock_->tryLock()) {
        return;
    }
    // A kill can leave a lock that does not name its owner yet. Qt removes none that a process holds open.
    if (lock_->error() == QLockFile::LockFailedError && !lock_->getLockInfo(nullptr, nullptr, nullptr) &&
        lock_->removeStaleLockFile() && lock_->tryLock()) {
        return;
    }
    const Path folder = resolved(path).parent_path();
    const char* cause = lock_->error() == QLockFile::LockFailedError
                            ? "another instance of Trestle is saving it"
                        : !fileExists(folder) ? "its folder does not exist"
                        : !isWritable(folder) ? "its folder is read-only"
                                              : "cannot create a file in its folder; is the disk full?";
    throw Error(fmt::format("cannot write: {}", cause)).inFile(path);
}

SaveLock::~SaveLock() = default;

OutputFolder::OutputFolder(const Path& path) {
    for (Path missing = resolved(path); !fileExists(missing) && missing.has_relative_path();
         missing = missing.parent_path()) {
        created_.push_back(missing);
    }
    try {
        createFolder(path);
    } catch (const Error&) {
        removeEmpty();
        throw;
    }
}

OutputFolder::~OutputFolder() {
    removeEmpty();
}

void OutputFolder::removeEmpty() noexcept {
    for (const Path& folder : created_) {
        std::error_code keptIfNotEmpty;
        std::filesystem::remove(folder, keptIfNotEmpty);
    }
}

void setBeforeWriteHook(std::function<void()> hook) {
    beforeWriteHook = std::move(hook);
}

} // namespace trestle
