#include "core/base/orientation.h"
#include "core/document/object_id.h"
#include "core/io/safe_save.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"
#include "tests/support/programs.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

#include <QProcess>
#include <QStandardPaths>

#include <random>

namespace trestle::test {
namespace {

constexpr std::string_view patchSource = "The quick brown fox";
constexpr std::string_view patchResult = "The fox, quickckckc!The";

/// Written out from the specification. A number's last byte has bit 7 set; an action is (length - 1) * 4 +
/// kind.
const Bytes specifiedPatchBody{'B',  'P',  'S', '1', 0x93,
                               0x97, 0x82, 'h', 'i', // 19 bytes to 23, with 2 of metadata
                               0x8C,                 // SourceRead 4
                               0x8A, 0xA0,           // SourceCopy 3 from +16
                               0x85, ',',  ' ',      // TargetRead 2
                               0x92, 0x9F,           // SourceCopy 5 from -15
                               0x93, 0x98,           // TargetCopy 5 from +12, over its own output
                               0x81, '!',            // TargetRead 1
                               0x8B, 0xA3};          // TargetCopy 3 from -17

Bytes sealedPatch(Bytes body, ByteView source, ByteView result) {
    append<std::uint32_t>(body, checksum(source));
    append<std::uint32_t>(body, checksum(result));
    append<std::uint32_t>(body, checksum(body));
    return body;
}

Bytes noiseBytes(std::size_t size, unsigned seed) {
    std::mt19937 random(seed);
    Bytes bytes(roundUp(size, 4));
    for (std::size_t place = 0; place < size; place += 4) {
        const std::uint32_t word = random();
        std::memcpy(&bytes[place], &word, 4);
    }
    bytes.resize(size);
    return bytes;
}

} // namespace

class PatchTest : public QObject {
    Q_OBJECT

    Bytes applied(ByteView source, ByteView patch) const {
        exchange::applyPatch(allFormats(), scratch_->write("source", source),
                             scratch_->write("given.bps", patch), out_, Progress::unwatched());
        return contentOf(out_);
    }

    Bytes created(const Path& source, const Path& modified) const {
        exchange::createPatch(allFormats(), source, modified, scratch_->path("made.bps"),
                              Progress::unwatched());
        return contentOf(scratch_->path("made.bps"));
    }

    /// The size of the patch, or the largest number if it does not give the modified bytes.
    std::size_t patchSize(const Bytes& source, const Bytes& modified) const {
        const Bytes patch = created(scratch_->write("old", source), scratch_->write("new", modified));
        return applied(source, patch) == modified ? patch.size() : SIZE_MAX;
    }

    void verifyRefusal(ByteView source, ByteView patch, const char* cause) const {
        VERIFY_CONTAINS(errorOf([&] { applied(source, patch); }), cause);
        QVERIFY(!fileExists(out_) && !fileExists(StagedFile::stagingPath(out_)));
    }

    std::optional<Scratch> scratch_;
    Path out_;
    const Bytes specified_ = sealedPatch(specifiedPatchBody, asBytes(patchSource), asBytes(patchResult));

private slots:
    void init() { out_ = scratch_.emplace().path("out"); }

    void appliesAllFourActions() {
        QVERIFY(asText(applied(asBytes(patchSource), specified_)) == patchResult);
    }

    void writesTheSpecifiedBytes() {
        const Bytes source = noiseBytes(300, 1);
        Bytes modified(source.begin(), source.begin() + 100);
        modified.insert(modified.end(), 41, 'x');
        modified.insert(modified.end(), source.begin() + 200, source.end());
        const Bytes body{'B',  'P',  'S',  '1',  0x2C, 0x81, 0x71, 0x80, 0x80, // 300 bytes to 241
                         0x0C, 0x82,                                           // SourceRead 100
                         0x81, 'x',                                            // TargetRead 1
                         0x1F, 0x80, 0x48, 0x80,                               // TargetCopy 40 from +100
                         0x0E, 0x82, 0x10, 0x82};                              // SourceCopy 100 from +200
        QCOMPARE(created(scratch_->write("old", source), scratch_->write("new", modified)),
                 sealedPatch(body, source, modified));
    }

    void wrongSourceIsRefusedBeforeAnyWrite() {
        const Path source = scratch_->write("source", asBytes("The quick brown fix"));
        const Path patch = scratch_->write("given.bps", specified_);
        QString error;
        QVERIFY(!runWithFault(0, Fault::Once, [&] {
            error = errorOf(
                [&] { exchange::applyPatch(allFormats(), source, patch, out_, Progress::unwatched()); });
        }));
        VERIFY_CONTAINS(error, "for another source");
        verifyRefusal(asBytes(patchResult), specified_, "already");
    }

    void damagedPatchesAreRefused() {
        const ByteView source = asBytes(patchSource);
        for (std::size_t size = 0; size < specified_.size(); ++size) {
            verifyRefusal(source, ByteView(specified_).first(size),
                          size < 4 ? "not a BPS patch" : "truncated");
        }
        const auto with = [&](std::size_t place, std::uint8_t byte) {
            Bytes body = specifiedPatchBody;
            body[place] = byte;
            return sealedPatch(body, source, asBytes(patchResult));
        };
        verifyRefusal(source, with(5, 0x96), "past the end");
        verifyRefusal(source, with(5, 0x98), "produce 23 bytes instead of 24");
        verifyRefusal(source, with(6, 0xFF), "runs into its checksums");
        verifyRefusal(source, with(11, 0xA2), "outside the source");
        verifyRefusal(source, with(11, 0x83), "outside the source");
        verifyRefusal(source, with(18, 0x9C), "not been written yet");
        verifyRefusal(source, with(13, ';'), "result does not have the checksum");
        verifyRefusal(source, sealedPatch({'B', 'P', 'S', '1', 0x93, 0, 0, 0, 0, 0, 0xFF, 0x80}, source, {}),
                      "the limit");
    }

    /// Both were written by xdelta3 3.0.11, the first with -S none.
    void appliesXdeltaAndNamesItsCompression() {
        const Bytes source = contentOf(samplePath("ratchet/rac1_tie_class.bin"));
        const Bytes patch = contentOf(samplePath("patches/tie_class.xdelta"));
        verifyRefusal(source, contentOf(samplePath("patches/tie_class_djw.xdelta")),
                      "secondary compression (DJW)");
        verifyRefusal(noiseBytes(source.size(), 1), patch, "for another source");
        verifyRefusal(ByteView(source).first(100), patch, "for another source");
        verifyRefusal(source, ByteView(patch).first(patch.size() - 1), "truncated");
        // One window that claims 4 GiB.
        verifyRefusal(source, Bytes{0xD6, 0xC3, 0xC4, 0, 0, 0, 9, 0x90, 0x80, 0x80, 0x80, 0, 0, 0, 0, 0},
                      "the limit");
        QCOMPARE(checksum(applied(source, patch)), 0x2B1C1D87U);
    }

    void writesVcdiffThatXdeltaApplies() {
        const Bytes source = noiseBytes(9 << 20, 1);
        Bytes modified = source;
        std::rotate(modified.begin() + 1000, modified.begin() + 70000, modified.end());
        append(modified, noiseBytes(3000, 2));
        modified.resize(17 << 20);
        const Path made = scratch_->path("made.XDELTA");
        exchange::createPatch(allFormats(), scratch_->write("old", source), scratch_->write("new", modified),
                              made, Progress::unwatched());
        const Bytes patch = contentOf(made);
        QVERIFY(patch.size() < 3300 && patch.front() == 0xD6);
        verifyRefusal(modified, patch, "applied to this file already");
        QVERIFY(applied(source, patch) == modified);
        if (QStandardPaths::findExecutable("xdelta3").isEmpty()) {
            QSKIP("xdelta3 is not installed");
        }
        QCOMPARE(QProcess::execute("xdelta3", {"-d", "-s", argumentOf(scratch_->path("old")),
                                               argumentOf(made), argumentOf(scratch_->path("theirs"))}),
                 0);
        QVERIFY(contentOf(scratch_->path("theirs")) == modified);
    }

    void noActionIsLongerThan256MiB() {
        for (const char* name : {"old", "new"}) {
            File(scratch_->write(name, asBytes(name)), File::Mode::Update).resize((512 << 20) + 3);
        }
        const Bytes patch = created(scratch_->path("old"), scratch_->path("new"));
        // The header, the three new bytes, and twice a SourceRead of 2^28: (2^28 - 1) * 4.
        const Bytes read{0x7C, 0x7E, 0x7E, 0x7E, 0x82};
        QCOMPARE(patch.size(), 15 + 4 + 2 * read.size() + 12);
        QVERIFY(sameBytes(ByteView(patch).subspan(19, 5), read) &&
                sameBytes(ByteView(patch).subspan(24, 5), read));
    }

    void emptyAndUnrelatedFiles() {
        const Bytes noise = noiseBytes(1'200'000, 2);
        QVERIFY(patchSize({}, {}) < 20);
        QVERIFY(patchSize(noise, {}) < 30);
        QVERIFY(patchSize({}, Bytes(3'000'000, 7)) < 40);
        QVERIFY(patchSize(noiseBytes(1000, 3), noise) < noise.size() + 40);
    }

    void movedAndShiftedBlocksCostLittle() {
        // Large enough for the index of the whole source to be coarser than the pieces of the moved block.
        const Bytes source = noiseBytes(40'000'000, 4);
        Bytes modified = source;
        modified.resize(source.size() + 5000);
        for (std::size_t piece = 0; piece < 1000; ++piece) {
            append(modified, ByteView(source).subspan(7'000'001 + 200 * piece, piece % 2 == 0 ? 197 : 200));
            modified.push_back(piece);
        }
        const std::size_t size = patchSize(source, modified);
        QVERIFY2(size < 7000, qPrintable(QString::number(size)));
    }

    void savedInPlaceGivesThePatchFromItsOriginal() {
        for (const char* name : {courtSample, "ratchet/rac1_disc.iso"}) {
            const Path file = scratch_->copy(samplePath(name));
            VERIFY_CONTAINS(errorOf([&] { created(file, file); }), "has not been saved over");
            const Snapshot level = allFormats().open(file, 1);
            const Edit move = Transform{{findObject(*level, "tie/3")}, translationBy({1, 2, 3})};
            applyEdits(level, {&move, 1}).snapshot->save(file, {}, Progress::unwatched());
            const Bytes patch = created(file, file);
            QVERIFY(applied(contentOf(samplePath(name)), patch) == contentOf(file));
            QVERIFY2(patch.size() < stampOf(samplePath(courtSample)).size / 10,
                     qPrintable(QString::number(patch.size())));
        }
    }

    void appliedInPlaceIsWholeAndKeepsTheWayBack() {
        const Path patch = scratch_->write("given.bps", specified_);
        const Path file = scratch_->write("file", asBytes(patchSource));
        const auto apply = [&] {
            errorOf([&] { exchange::applyPatch(allFormats(), file, patch, file, Progress::unwatched()); });
        };
        for (int failing = 0; runWithFault(failing, Fault::Once, apply); ++failing) {
            QVERIFY(asText(contentOf(file)) == patchSource);
        }
        QVERIFY(asText(contentOf(file)) == patchResult);
        allFormats().restore(file);
        QVERIFY(asText(contentOf(file)) == patchSource);
    }
};

TRESTLE_SUITE(PatchTest)

} // namespace trestle::test

#include "patch_test.moc"
