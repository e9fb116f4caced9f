#include "tests/support/test_files.h"

#include "core/base/text.h"
#include "core/io/file.h"
#include "tests/support/gamecube_writer.h"

#include <QCryptographicHash>
#include <QJsonDocument>
#include <QScopeGuard>

namespace trestle::test {
namespace {

QByteArray byteArray(ByteView bytes) {
    return QByteArray::fromRawData(asText(bytes).data(), static_cast<qsizetype>(bytes.size()));
}

} // namespace

Path samplePath(std::string_view name) {
    return toPath(TRESTLE_SOURCE_DIR) / "tests/data" / toPath(name);
}

std::optional<Path> publicSamplePath(std::string_view name) {
    const QString folder = qEnvironmentVariable("TRESTLE_PUBLIC_SAMPLES");
    const Path path = toPath(folder.toStdString()) / toPath(name);
    return !folder.isEmpty() && fileExists(path) ? std::optional(path) : std::nullopt;
}

Bytes contentOf(const Path& path) {
    return readFile(path, 1 << 30);
}

QJsonObject readJson(const Path& path) {
    return QJsonDocument::fromJson(byteArray(contentOf(path))).object();
}

QString sha256(ByteView bytes) {
    return QCryptographicHash::hash(byteArray(bytes), QCryptographicHash::Sha256).toHex();
}

Path Scratch::path(std::string_view name) const {
    const Path folder = toPath(folder_.path().toStdString());
    return name.empty() ? folder : folder / toPath(name);
}

Path Scratch::copy(const Path& source) const {
    return write(toText(source.filename()), contentOf(source));
}

Path Scratch::copyWithSiblings(const Path& source) const {
    for (const Path& sibling : filesIn(source.parent_path())) {
        if (toText(sibling.filename()).starts_with(toText(source.stem()))) {
            std::filesystem::copy(sibling, path() / sibling.filename(),
                                  std::filesystem::copy_options::recursive);
        }
    }
    for (const auto& entry : std::filesystem::recursive_directory_iterator(path())) {
        std::filesystem::permissions(entry.path(), std::filesystem::perms::owner_write,
                                     std::filesystem::perm_options::add);
    }
    return path() / source.filename();
}

Path Scratch::write(std::string_view name, ByteView bytes) const {
    File(path(name), File::Mode::Create).write(0, bytes);
    return path(name);
}

Path writeSampleGameCubeDisc(const Path& path, std::uint32_t gap) {
    return writeGameCubeImage(path, {{"opening.bnr", Bytes(1001, 1)},
                                     {"DATA/LVL_1.DGC", contentOf(samplePath("totem/LVL_1.DGC"))},
                                     {"DATA/LVL_1.NGC", contentOf(samplePath("totem/LVL_1.NGC"))},
                                     {"music.adp", Bytes(5003, 2), gap}});
}

bool runWithFault(int failing, Fault fault, const std::function<void()>& work) {
    int writes = 0;
    setBeforeWriteHook([&] {
        const int number = writes++;
        if (number == failing || (number > failing && fault == Fault::ForGood)) {
            fail("injected fault");
        }
    });
    const auto unhook = qScopeGuard([] { setBeforeWriteHook({}); });
    try {
        work();
    } catch (const Error&) {
        if (writes <= failing) {
            throw;
        }
    }
    return writes > failing;
}

} // namespace trestle::test
