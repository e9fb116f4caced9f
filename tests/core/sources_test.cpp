#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/editing/command.h"
#include "core/editing/query.h"
#include "core/io/original_files.h"
#include "core/sources/disc_backup.h"
#include "core/sources/folder_source.h"
#include "core/sources/iso9660.h"
#include "core/sources/iso_source.h"
#include "formats/all_formats.h"
#include "formats/foreign_files.h"
#include "formats/ratchet/format.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QStandardPaths>

#include <future>

namespace trestle {
namespace {

/// With only what a format had to have in release 0.1.
class AnyDiscFormat : public Format {
public:
    bool recognises(const File& file) const override { return iso9660::isImage(file); }
    std::unique_ptr<Document> open(const File& file, std::optional<int> /*level*/,
                                   Progress& /*progress*/) const override {
        fail("opened {} bytes", file.size());
    }
};

std::map<Path, Bytes> filesOf(const Source& source, const Path& folder) {
    std::map<Path, Bytes> files;
    for (const Path& name : source.list(folder)) {
        if (source.entry(name)->isFolder) {
            files.merge(filesOf(source, name));
        } else {
            files[name] = readAll(source.open(name), source.sizeOf(name));
        }
    }
    return files;
}

Snapshot withFirstObjectRaised(const Snapshot& level) {
    const auto kind = std::ranges::find_if(level->kinds(), &Kind::transformable) - level->kinds().begin();
    const std::vector<Edit> edits{
        Transform{{Query("").matches(*level, kind).at(0)}, translationBy({0, 0, 1})}};
    return applyEdits(level, edits).snapshot;
}

int wrongReadsFromFourThreads(const File& file, ByteView expected) {
    const auto read = [&](std::size_t first) {
        int wrong = 0;
        for (std::size_t step = first; step < first + 3000; ++step) {
            const std::size_t offset = step * 7919 % (expected.size() - 64);
            wrong += sameBytes(file.read(offset, 64, "test"), expected.subspan(offset, 64)) ? 0 : 1;
        }
        return wrong;
    };
    std::array<std::future<int>, 4> threads;
    for (std::size_t thread = 0; thread < threads.size(); ++thread) {
        threads[thread] = std::async(std::launch::async, read, thread * 3000);
    }
    int wrong = 0;
    for (std::future<int>& thread : threads) {
        wrong += thread.get();
    }
    return wrong;
}

} // namespace

class SourcesTest : public QObject {
    Q_OBJECT

    /// Where the directory record of a file or folder starts.
    std::size_t recordOf(std::string_view name) const {
        const std::string stored = static_cast<char>(name.size()) + std::string(name);
        return asText(imageBytes_).find(stored, iso9660::readRoot(File(image_)).sector * discSectorSize) - 32;
    }

    test::Scratch scratch_;
    const Path tree_ = scratch_.path("tree");
    const Path image_ = scratch_.path("games.iso");
    Bytes imageBytes_;

private slots:
    void initTestCase() {
        if (QStandardPaths::findExecutable("genisoimage").isEmpty()) {
            QSKIP("genisoimage is not installed");
        }
        createFolder(tree_ / "DATA/LEVELS");
        createFolder(tree_ / "ratchet");
        std::filesystem::copy(test::samplePath("titanfall/external"), tree_ / "maps");
        renameFile(tree_ / "maps/hollow_env.ent", tree_ / "maps/HOLLOW_ENV.ENT");
        for (const auto& [from, to] :
             {std::pair{"totem/LVL_1.DGC", "DATA/LEVELS/LVL_1.DGC"},
              {"totem/LVL_1.NGC", "DATA/LEVELS/lvl_1.ngc"},
              {"totem/HILLS_3.TSURFACE", "HILLS_3.TSURFACE"},
              {"release-0.1/level/level.wad", "ratchet/level.wad"},
              {"release-0.1/level/level.wad.trestle-collision", "ratchet/level.wad.trestle-collision"},
              {"ratchet/rac1_disc.iso", "ratchet/disc.iso"},
              {"ratchet/wad_empty.raw", "EMPTY"}}) {
            std::filesystem::copy(test::samplePath(from), tree_ / to);
        }
        QCOMPARE(QProcess::execute("genisoimage",
                                   {"-quiet", "-iso-level", "4", "-o", QString::fromStdString(toText(image_)),
                                    QString::fromStdString(toText(tree_))}),
                 0);
        imageBytes_ = test::contentOf(image_);
    }

    void anImageHasTheFilesOfItsFolder() {
        const IsoSource source(image_);
        const std::map<Path, Bytes> files = filesOf(source, {});
        QVERIFY(files.size() > 70 && files == filesOf(FolderSource(tree_), {}));
        QVERIFY(source.list("missing").empty() && !source.contains("maps/missing.bsp"));
        QCOMPARE(toText(source.siblingsOf("maps/hollow.bsp").find("maps/hollow_env.ent").filename()),
                 "HOLLOW_ENV.ENT");
        VERIFY_CONTAINS(test::errorOf([&] { source.open("A.BSP"); }), "games.iso has no such file");
        VERIFY_CONTAINS(test::errorOf([&] { source.open("maps"); }), "is a folder");
        const File file = IsoSource(image_).open("HILLS_3.TSURFACE");
        QVERIFY(file.holds(0, files.at("HILLS_3.TSURFACE")));
        VERIFY_CONTAINS(test::errorOf([&] { file.read(file.size(), 1, "more"); }), "HILLS_3.TSURFACE: more");
    }

    void levelsOpenInsideAnImage_data() {
        QTest::addColumn<QString>("name");
        QTest::addColumn<int>("fileCount");
        const int mapFiles = static_cast<int>(filesIn(tree_ / "maps").size());
        QTest::newRow("map") << "maps/hollow.bsp" << mapFiles;
        QTest::newRow("data file") << "DATA/LEVELS/LVL_1.DGC" << 2;
        QTest::newRow("name file") << "DATA/LEVELS/lvl_1.ngc" << 2;
        QTest::newRow("surface") << "HILLS_3.TSURFACE" << 1;
        QTest::newRow("level file") << "ratchet/level.wad" << 2;
    }

    void levelsOpenInsideAnImage() {
        QFETCH(QString, name);
        QFETCH(int, fileCount);
        const Path inside = toPath(name.toStdString());
        const auto saved = [&](const Snapshot& level) {
            const test::Scratch out;
            // A loose surface has no object that moves.
            const bool moves = extensionOf(inside) != ".tsurface";
            (moves ? withFirstObjectRaised(level) : level)
                ->save(out.path() / inside.filename(), {}, Progress::unwatched());
            return filesOf(FolderSource(out.path()), {});
        };
        const Snapshot level = allFormats().openFrom(IsoSource(image_), inside);
        const std::map<Path, Bytes> files = saved(level);
        QCOMPARE(std::ssize(files), fileCount);
        QVERIFY(files == saved(allFormats().open(tree_ / inside)));

        for (const Path& target : {image_ / inside, image_}) {
            const QString error =
                test::errorOf([&] { level->save(target, {.overwrite = true}, Progress::unwatched()); });
            // Only a TotemTech archive is saved in place.
            QCOMPARE(error.section(": ", 1),
                     name.startsWith("DATA")
                         ? ""
                         : "this level cannot be saved into a disc image; save it to a folder");
        }
        QVERIFY(test::contentOf(image_) == imageBytes_);
        QCOMPARE(filesIn(scratch_.path()).size(), 2U);
    }

    void aFolderKeepsTheBackup() {
        const test::Scratch folder;
        const Path path = folder.copy(test::samplePath(test::valleySample));
        withFirstObjectRaised(allFormats().openFrom(FolderSource(folder.path()), path.filename()))
            ->save(path, {}, Progress::unwatched());
        QVERIFY(test::contentOf(originalOf(path)) == test::contentOf(test::samplePath(test::valleySample)));
    }

    void aDiscInsideAnImageIsRefused() {
        VERIFY_CONTAINS(
            test::errorOf([&] { allFormats().openFrom(IsoSource(image_), "ratchet/disc.iso", 1); }),
            "disc.iso: a disc image cannot be opened inside another file");
    }

    void aRefusedFileReachesTheNextFormat() {
        const Recognition found = ratchet::format().recognise(localFiles(), image_);
        QVERIFY(!found.accepted && found.refusal);
        VERIFY_CONTAINS(test::errorOf([&] {
                            FormatList({&foreignFiles(), &ratchet::format()}, {}).open(image_);
                        }),
                        "not one of Ratchet & Clank");
        const AnyDiscFormat other;
        const FormatList formats({&foreignFiles(), &ratchet::format(), &other}, {});
        VERIFY_CONTAINS(test::errorOf([&] { formats.open(image_); }),
                        QString("opened %1 bytes").arg(imageBytes_.size()));
        VERIFY_CONTAINS(
            test::errorOf([&] { FormatList({&other}, {}).openFrom(IsoSource(image_), "ratchet/disc.iso"); }),
            QString("opened %1 bytes").arg(stampOf(tree_ / "ratchet/disc.iso").size));
    }

    void threadsReadOneFileAtOnce() {
        const Bytes level = test::contentOf(tree_ / "ratchet/level.wad");
        QCOMPARE(wrongReadsFromFourThreads(File(tree_ / "ratchet/level.wad"), level), 0);
        QCOMPARE(wrongReadsFromFourThreads(IsoSource(image_).open("ratchet/level.wad"), level), 0);
    }

    void aDamagedImageIsNamed() {
        const test::Scratch out;
        const auto errorWith = [&](std::size_t offset, std::uint32_t value) {
            Bytes bytes = imageBytes_;
            store<std::uint32_t>(bytes, offset, value);
            return test::errorOf([&] { filesOf(IsoSource(out.write("bad.iso", bytes)), {}); });
        };
        const std::size_t folder = recordOf("DATA");
        const std::size_t file = recordOf("HILLS_3.TSURFACE");
        VERIFY_CONTAINS(errorWith(0x8000, 0), "not an ISO 9660 disc image");
        VERIFY_CONTAINS(errorWith(iso9660::volumeSizeOffset, 1 << 20), "truncated");
        VERIFY_CONTAINS(errorWith(folder + 2, iso9660::readRoot(File(image_)).sector),
                        "another folder's directory");
        VERIFY_CONTAINS(errorWith(folder + 2, UINT32_MAX), "bad.iso: directory at 0x");
        VERIFY_CONTAINS(errorWith(folder + 10, UINT32_MAX), "exceed the limit");
        VERIFY_CONTAINS(errorWith(file + 10, UINT32_MAX), "past the end of the image");
        VERIFY_CONTAINS(errorWith(file + 22, 0x80000000), "not stored in one piece");
        // A name of two dots.
        VERIFY_CONTAINS(errorWith(folder + 32, loadUnchecked<std::uint32_t>(asBytes("\3...").data())),
                        "not a valid file name");
        QCOMPARE(errorWith(file + 33, loadUnchecked<std::uint32_t>(asBytes("../A").data())), "");
        QVERIFY(IsoSource(out.path("bad.iso")).contains("..%2FAS_3.TSURFACE"));
    }
};

TRESTLE_SUITE(SourcesTest)

} // namespace trestle

#include "sources_test.moc"
