#include "core/io/file.h"

#include "core/base/text.h"
#include "core/io/detail/system_files.h"
#include "core/io/file_content.h"

#include <QFile>
#include <QFileInfo>
#include <QLockFile>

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
    if (system::isHeld(code) && isWritable(path)) {
        throw Error(fmt::format("cannot {}: another program has it open, such as the game or a virus "
                                "scanner; close that, and try again",
                                action))
            .inFile(path)
            .because(Error::Reason::HeldByOthers);
    }
    if (code) {
        throw Error(fmt::format("cannot {}: {}", action, system::describe(code))).inFile(path);
    }
}

} // namespace

File::File(Path path, Mode mode) : path_(std::move(path)), file_(std::make_unique<QFile>(qtPath(path_))) {
    // Opening a pipe or a device could block for ever.
    if (const FileSort sort = sortOfFile(path_); sort == FileSort::Folder || sort == FileSort::Other) {
        throw Error(sort == FileSort::Folder ? "is a folder, not a file" : "is not a regular file")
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
    requireNoError(system::flush(writable().handle()), path_, "write");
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
    const std::error_code code = system::rename(from, to);
    requireNoError(code, system::isHeld(code) && !system::checkReplaceable(to) ? from : to, "replace");
}

void requireNotHeld(const Path& path) {
    requireNoError(system::checkReplaceable(path), path, "replace");
}

void removeFile(const Path& path) {
    beforeWrite();
    requireNoError(system::remove(path), path, "remove");
}

bool tryToRemove(const Path& path) noexcept {
    try {
        return fileExists(path) && !system::remove(path);
    } catch (const std::exception&) {
        return false;
    }
}

void createFolder(const Path& path) {
    beforeWrite();
    if (const std::error_code code = system::createFolders(path)) {
        throw Error("cannot create the folder: " + system::describe(code)).inFile(path);
    }
}

bool fileExists(const Path& path) {
    return sortOfFile(path) != FileSort::Missing;
}

bool isWritable(const Path& path) {
    return !fileExists(path) || QFileInfo(qtPath(path)).isWritable();
}

Path withSuffix(const Path& path, std::string_view suffix) {
    return Path(path) += toPath(suffix);
}

SaveLock::SaveLock(const Path& path)
    : lock_(std::make_unique<QLockFile>(qtPath(withSuffix(resolved(path), ".trestle-lock")))) {
    const Path folder = resolved(path).parent_path();
    lock_->setStaleLockTime(0);
    // On Windows, Qt would print a warning of its own about a missing folder.
    if (fileExists(folder) && lock_->tryLock()) {
        return;
    }
    // A kill can leave a lock that does not name its owner yet. Qt removes none that a process holds open.
    if (lock_->error() == QLockFile::LockFailedError && !lock_->getLockInfo(nullptr, nullptr, nullptr) &&
        lock_->removeStaleLockFile() && lock_->tryLock()) {
        return;
    }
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
    std::ranges::for_each(created_, tryToRemove);
}

void setBeforeWriteHook(std::function<void()> hook) {
    beforeWriteHook = std::move(hook);
}

} // namespace trestle
