#include "core/base/text.h"
#include "core/editing/edit_json.h"
#include "core/editing/names_file.h"
#include "core/editing/recovery.h"
#include "formats/all_formats.h"
#include "formats/exchange/bps.h"
#include "formats/titanfall/assets/mdl.h"
#include "formats/titanfall/assets/vtf.h"
#include "tests/formats/titanfall/synthetic/synthetic_assets.h"
#include "tests/robustness/child_process.h"
#include "tests/support/gamecube_writer.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

constexpr const char* archiveSample = "totem/LVL_1.DGC";
constexpr const char* surfaceSample = "totem/HILLS_3.TSURFACE";

/// A sample, or a file beside it, with a number changed or blown up to a size that takes no room on the disk.
struct Claim {
    const char* name;
    const char* sample;
    const char* refusal;
    std::uint64_t size = 0;
    std::optional<std::uint64_t> fieldAt;
    /// Of the changed file, in place of the sample's.
    const char* extension = nullptr;
};

constexpr std::uint64_t huge = std::uint64_t{3} << 30;

const std::vector<Claim> claims{
    {"level's size", courtSample, "limit", huge},
    {"level's data", courtSample, "limit", 0, 0x14},
    {"tie class's size", "ratchet/rac1_tie_class.bin", "limit", huge},
    {"disc's volume", "ratchet/rac1_disc.iso", "truncated", 0, 0x8050},
    {"map's size", valleySample, "limit", huge},
    {"external lump's size", valleySample, "limit", huge, {}, ".bsp.0003.bsp_lump"},
    {"archive's size", archiveSample, "limit", 200 << 20},
    {"archive's records", archiveSample, "do not fit in", 0, 0x800},
    {"name file's size", archiveSample, "limit", huge, {}, ".NGC"},
    {"surface's size", surfaceSample, "limit", huge},
    {"surface's vertices", surfaceSample, "claims", 0, 100},
    {"entity file's size", "titanfall/external/hollow.bsp", "limit", huge, {}, "_spawn.ent"},
    {"journal's size", valleySample, "limit", huge, {}, ".bsp.trestle-save"}};

void verifyRefusedInLittleMemory(const std::function<void()>& work, const char* refusal) {
    const ChildEnd idle = runInChild([] {});
    const ChildEnd end = runInChild(work);
    QVERIFY(end.way == ChildEnd::Way::Refused);
    QVERIFY2(end.peakMegabytes - idle.peakMegabytes < 100, qPrintable(QString::number(end.peakMegabytes)));
    VERIFY_CONTAINS(errorOf(work), refusal);
}

} // namespace

class LimitsTest : public QObject {
    Q_OBJECT

private slots:
    void aClaimPastALimitIsRefusedUnread_data() {
        QTest::addColumn<int>("number");
        for (int number = 0; number < std::ssize(claims); ++number) {
            QTest::newRow(claims[number].name) << number;
        }
    }

    void aClaimPastALimitIsRefusedUnread() {
        QFETCH(int, number);
        const Claim& claim = claims[number];
        const Scratch scratch;
        const Path path = std::string_view(claim.sample).ends_with(".bsp")
                              ? scratch.copyWithSiblings(samplePath(claim.sample))
                              : scratch.copy(samplePath(claim.sample));
        File changed(claim.extension != nullptr ? scratch.write(toText(path.stem()) + claim.extension, {})
                                                : path,
                     File::Mode::Update);
        if (claim.fieldAt) {
            changed.write(*claim.fieldAt, Bytes(4, 0x7F));
        } else {
            changed.resize(claim.size);
        }
        verifyRefusedInLittleMemory([&] { allFormats().open(path); }, claim.refusal);
    }

    void anArchiveOrADiscThatClaimsTooMuchIsRefused() {
        const Scratch scratch;
        const Bytes vpk = storedVpk({{"a/b.txt", Bytes(1)}});
        // The directory's size, and a chunk's.
        for (const std::size_t field : {std::size_t{8}, vpk.size() - 14}) {
            Bytes changed = vpk;
            store<std::uint32_t>(changed, field, 1U << 31);
            const Path path = scratch.write("a_dir.vpk", changed);
            File(path, File::Mode::Update).resize(huge);
            verifyRefusedInLittleMemory([&] { allFormats().archive(path); }, "limit");
        }
        const Path image = writeGameCubeImage(scratch.path("a.iso"), {{"A.DGC", Bytes(1)}}, huge);
        File(image, File::Mode::Update).write(0x428, Bytes(4, 0x7F));
        verifyRefusedInLittleMemory([&] { allFormats().entries(image); }, "limit");
    }

    void anAssetThatClaimsTooMuchIsRefused() {
        const Scratch scratch;
        const Path texture = scratch.write("a.vtf", vtfFile(0, 16384, 16384, {Bytes(1)}));
        File(texture, File::Mode::Update).resize(huge);
        verifyRefusedInLittleMemory([&] { titanfall::readVtf(File(texture), 1024); }, "limit");
        Bytes model = modelFiles("a", 53).at("a.mdl");
        // The numbers of materials and of body parts.
        for (const std::size_t field : {0xD0, 0xEC}) {
            store<std::int32_t>(model, field, INT32_MAX);
        }
        verifyRefusedInLittleMemory([&] { titanfall::readMdl(model, {}); }, "the body parts needs");
    }

    void aPatchOrANamesFileThatClaimsTooMuchIsRefused() {
        const Scratch scratch;
        // One window that is a run of 2 GiB.
        const Path patch =
            scratch.write("a.xdelta", Bytes{0xD6, 0xC3, 0xC4, 0, 0, 0, 16,   0x88, 0x80, 0x80, 0x80, 0,
                                            0,    1,    6,    0, 7, 0, 0x88, 0x80, 0x80, 0x80, 0});
        verifyRefusedInLittleMemory(
            [&] {
                exchange::applyPatch(allFormats(), samplePath(courtSample), patch, scratch.path("out"),
                                     Progress::unwatched());
            },
            "limit");
        const Path names = scratch.write("a.trestle-names", {});
        File(names, File::Mode::Update).resize(huge);
        verifyRefusedInLittleMemory([&] { readNamesFile(names); }, "limit");
    }

    void deepJsonIsRefused() {
        const auto nested = [](std::size_t depth) {
            return R"({"version":)" + std::string(depth, '[') + std::string(depth, ']') + "}";
        };
        const Scratch scratch;
        const Path recovery = scratch.write("recovery.json", asBytes(nested(5000000)));
        verifyRefusedInLittleMemory([&] { readRecovery(recovery); }, "nested");
        const Path map = scratch.copy(samplePath(valleySample));
        scratch.write(toText(map.filename()) + ".trestle-save", asBytes(nested(200000)));
        verifyRefusedInLittleMemory([&] { allFormats().open(map); }, "damaged");
    }

    void aJsonNumberThatDoesNotFitIsRefused() {
        const Scratch scratch;
        for (const char* number : {"1e308", "1.5", "4294967297", "-2147483649"}) {
            const std::string text = fmt::format(R"({{"version": {}}})", number);
            VERIFY_CONTAINS(errorOf([&] { readRecovery(scratch.write("recovery.json", asBytes(text))); }),
                            "out of range");
        }
    }

    void wideJsonIsRefused() {
        std::string text = "{";
        for (int key = 0; key < 2000; ++key) {
            text += fmt::format(R"("{}":0,)", key);
        }
        text.back() = '}';
        VERIFY_CONTAINS(errorOf([&] { editsFromJson(*openSample(valleySample), text); }), "keys");
    }
};

TRESTLE_SUITE(LimitsTest)

} // namespace trestle::test

#include "limits_test.moc"
