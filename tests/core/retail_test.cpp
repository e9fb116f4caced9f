#include "core/base/text.h"
#include "formats/all_formats.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

namespace trestle::test {

/// For someone who owns the games: TRESTLE_RETAIL_FILES names a folder of their discs, levels, maps and
/// archives.
class RetailTest : public QObject {
    Q_OBJECT

    std::vector<Path> files_;

    /// The one file of a level by which it is saved.
    static bool isLevelFile(const Path& path) {
        try {
            return allFormats().mainFile(path) == path;
        } catch (const Error&) {
            return false;
        }
    }

    /// A block at a time, since a disc does not fit in memory.
    static bool haveSameBytes(const File& first, const File& second) {
        constexpr std::uint64_t block = 8 << 20;
        for (std::uint64_t offset = 0; offset < first.size(); offset += block) {
            if (!second.holds(offset, first.read(offset, std::min(block, first.size() - offset), "file"))) {
                return false;
            }
        }
        return first.size() == second.size();
    }

private slots:
    void initTestCase() {
        const std::string folder = qEnvironmentVariable("TRESTLE_RETAIL_FILES").toStdString();
        if (folder.empty()) {
            QSKIP("TRESTLE_RETAIL_FILES names no folder of retail files");
        }
        for (const auto& entry : std::filesystem::recursive_directory_iterator(toPath(folder))) {
            if (entry.is_regular_file() && isLevelFile(entry.path())) {
                files_.push_back(entry.path());
            }
        }
        QVERIFY2(!files_.empty(), "the folder holds no file that Trestle opens");
    }

    void verifyFindsNoDisagreement() {
        for (const Path& path : files_) {
            const Verification result = allFormats().verify(path);
            QVERIFY2(result.disagreements.empty(),
                     fmt::format("{}: {}", toText(path), fmt::join(result.disagreements, "\n")).c_str());
        }
    }

    void anUneditedSaveIsIdentical() {
        for (const Path& path : files_) {
            const std::optional<Container> disc = allFormats().container(path);
            const Scratch scratch;
            const Path saved = scratch.path(toText(path.filename()));
            allFormats()
                .open(path, disc ? std::optional(disc->levels.at(0).number) : std::nullopt)
                ->save(saved, {}, Progress::unwatched());
            QVERIFY2(haveSameBytes(File(path), File(saved)), toText(path).c_str());
        }
    }
};

TRESTLE_SUITE(RetailTest)

} // namespace trestle::test

#include "retail_test.moc"
