#include "formats/ratchet/format.h"
#include "tests/formats/ratchet/fixtures.h"

namespace trestle::ratchet {
namespace {

QString refusalOf(ByteView file) {
    return test::errorOf([&] { openBytes(file); });
}

Bytes withBootFile(Bytes image, std::string_view name) {
    storeBytes(image, asText(image).find("SCUS_972.68;1", 257 * sectorSize), asBytes(name));
    return image;
}

} // namespace

class IdentifyTest : public QObject {
    Q_OBJECT

private slots:
    void relativesAreNamed() {
        VERIFY_CONTAINS(refusalOf(test::contentOf(sample("wad_stored.lz"))), "compressed WAD stream");
        VERIFY_CONTAINS(refusalOf(Bytes{0x64, 0x01, 0, 0}), "audio or scene");
    }

    void otherDiscsAreNamed() {
        Bytes image = test::contentOf(sample("rac2_disc.iso"));
        const test::Scratch scratch;
        for (const auto& [boot, name] : {std::pair{"SCUS_972.68", "rac2-disc"},
                                         {"SCES_524.56", "rac3-disc"},
                                         {"SLUS_200.62", "rac2-or-3-disc"}}) {
            QCOMPARE(ratchetOnly()
                         .container(scratch.write("disc", withBootFile(image, boot)))
                         .value_or(Container())
                         .format,
                     name);
        }
        std::fill(image.begin() + 1001 * sectorSize, image.end(), 0);
        VERIFY_CONTAINS(refusalOf(withBootFile(image, "SCES_524.56")), "Up Your Arsenal, PAL");
        VERIFY_CONTAINS(refusalOf(withBootFile(image, "SLUS_200.62")),
                        "another game or an unknown release (SLUS_200.62)");
        VERIFY_CONTAINS(refusalOf(withBootFile(image, "HOLIDAY.JPG")), "ISO 9660");
        for (const char* boot : {"SLUS_200.62", "HOLIDAY.JPG"}) {
            for (const char* game : {"Deadlocked", "Titanfall 2", "TotemTech"}) {
                VERIFY_CONTAINS(refusalOf(withBootFile(image, boot)), game);
            }
        }
        VERIFY_CONTAINS(refusalOf(withBootFile(image, "SCUS_971.99")), "table of contents");
    }

    void foreignFilesAreLeftToOtherFormats() {
        const test::Scratch scratch;
        for (const std::string& content : {std::string("rBSP"), std::string("0"), std::string(70000, '\0')}) {
            QVERIFY(!format().recognises(File(scratch.write("file", asBytes(content)))));
        }
        Bytes lookalike(4 * sectorSize);
        lookalike[0] = 0x30;
        VERIFY_CONTAINS(refusalOf(lookalike), "not a Ratchet & Clank level");
    }

    void cutOffFilesGiveThePlaceAndTheCause() {
        const test::Scratch scratch;
        for (const auto& [name, shortest] :
             {std::pair{"rac1_level.wad", 4}, {"rac1_tie_class.bin", 0x80}, {"rac1_disc.iso", 0x8006}}) {
            const Path path = scratch.copy(sample(name));
            // The class ends with 16 bytes of padding that nothing needs.
            for (std::int64_t size = File(path).size() - 17; size >= shortest;
                 size -= 1 + (size - shortest) / 16) {
                File(path, File::Mode::Update).resize(size);
                const QString error = test::errorOf([&] { ratchetOnly().open(path, 1); });
                QVERIFY2(error.contains(name) && error.contains(" at 0x"), qPrintable(error));
                QVERIFY2(error.contains("truncated") || error.contains("the data ends") ||
                             error.contains("there are only"),
                         qPrintable(error));
            }
        }
    }

    void aHugeClaimIsRefusedUnread() {
        Bytes level = test::contentOf(sample("rac1_level.wad"));
        store<std::int32_t>(level, 0x14, INT32_MAX);
        VERIFY_CONTAINS(refusalOf(level), "exceed the limit");
    }
};

TRESTLE_SUITE(IdentifyTest)

} // namespace trestle::ratchet

#include "identify_test.moc"
