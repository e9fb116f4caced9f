#include "core/base/orientation.h"
#include "core/base/parallel.h"
#include "core/base/shared_table.h"
#include "core/base/text.h"
#include "core/editing/expression.h"
#include "core/io/byte_reader.h"
#include "tests/support/geometry_totals.h"
#include "tests/support/suite.h"

#include <random>

namespace trestle::test {

class BaseTest : public QObject {
    Q_OBJECT

private slots:
    void errorIsOneLineWithFilePlaceAndCause() {
        const Error error =
            Error("count", 0x1C, "is\nnegative").within("tie 3").inFile("a.wad").inFile("b.wad");
        QCOMPARE(error.what(), "a.wad: tie 3, count at 0x1C: is\\x0Anegative");
    }

    void printableKeepsTextAndEscapesTheRest() {
        QCOMPARE(printable("é漢\x1B[0m\xFF\xC0\x80"), "é漢\\x1B[0m\\xFF\\xC0\\x80");
    }

    void nounsHaveTheirPlurals() {
        const std::pair<const char*, const char*> nouns[] = {{"tie", "ties"},
                                                             {"tie-class", "tie-classes"},
                                                             {"moby", "mobys"},
                                                             {"entity", "entities"},
                                                             {"mesh", "meshes"},
                                                             {"brush", "brushes"},
                                                             {"patch", "patches"},
                                                             {"vertex", "vertices"},
                                                             {"fix", "fixes"},
                                                             {"entry", "entries"},
                                                             {"key", "keys"},
                                                             {"ray", "rays"},
                                                             {"leaf", "leaves"},
                                                             {"matrix", "matrices"},
                                                             {"occlusion index", "occlusion indices"},
                                                             {"axis", "axes"},
                                                             {"child", "children"}};
        for (const auto& [one, many] : nouns) {
            QCOMPARE(counted(0, one), std::string("0 ") + many);
            QCOMPARE(counted(1, one), std::string("1 ") + one);
            QCOMPARE(counted(38, one), std::string("38 ") + many);
        }
    }

    void nounsHaveTheirArticles() {
        for (const std::string noun : {"entity", "object", "archive", "ID", "OMNI", "unknown file"}) {
            QCOMPARE(withArticle(noun), "an " + noun);
        }
        for (const std::string noun : {"tie", "MESH", "LOD", "unit", "uid", "USERDEFINE"}) {
            QCOMPARE(withArticle(noun), "a " + noun);
        }
    }

    void numbersMustBeWhole() {
        QCOMPARE(parseInteger(" -0x10 "), -16);
        QCOMPARE(parseNumber("+1.5e2"), 150.0);
        for (const char* text : {"", "nan", "inf", "1,5", "1x", "--1", "1e999"}) {
            QVERIFY2(!parseNumber(text) && !parseInteger(text), text);
        }
    }

    void fieldsTakeCommasAndSums() {
        QCOMPARE(evaluate("1,5"), 1.5);
        QCOMPARE(evaluate(" 2 + 3*(1.5-0,5) / -2"), 0.5);
        QCOMPARE(evaluate("1e-2+0x1E-1"), 29.01);
        for (const char* text : {"", "abc", "1/0", "1,2,3", "(1", "1 2", "2*"}) {
            QVERIFY2(!evaluate(text), text);
        }
    }

    void readerNamesWhatLiesOutside() {
        const Bytes bytes{1, 2, 3, 4, 5, 6};
        const ByteReader reader(bytes, "header", 0x100);
        QCOMPARE(reader.read<std::uint16_t>(4, "size"), 0x0605);
        QCOMPARE(errorOf([&] { reader.read<std::uint32_t>(4, "size"); }),
                 "header at 0x104: size needs 4 bytes, but the data ends at 0x106");
        VERIFY_CONTAINS(errorOf([&] { reader.table(0, INT64_MAX, 16, "ties"); }), "ties claims");
        VERIFY_CONTAINS(errorOf([&] { reader.view(-1, 1, "name"); }), "negative");
    }

    void tableCopiesStayApart() {
        SharedTable<int> first;
        for (int row = 0; row < 2000; ++row) {
            first.append(row);
        }
        SharedTable<int> second = first;
        second.change(700) = -1;
        second.change(3) = 3;
        second.append(5);
        QCOMPARE(first[700], 700);
        QCOMPARE(&first[1500], &second[1500]);
        QCOMPARE(second.differences(first), (std::vector<std::size_t>{700, 2000}));
    }

    void parallelWorkReportsItsFirstError() {
        QCOMPARE(errorOf([] {
                     parallelFor(100, [](std::size_t index) { index >= 7 ? fail("{}", index) : void(); });
                 }),
                 "7");
    }

    void rotationIsZTimesYTimesX() {
        const Matrix3 turn = rotationFromDegrees({90, 0, 90}).cast<float>();
        QCOMPARE(Vector3(turn * Vector3::UnitY()), Vector3::UnitZ());
        QCOMPARE(Vector3(turn * Vector3::UnitX()), Vector3::UnitY());
    }

    void rotationAndScaleReadBackAsTyped() {
        std::mt19937 random(1);
        const auto tenths = [&](int reach) {
            return static_cast<float>(static_cast<int>(random() % (20 * reach)) - 10 * reach + 1) / 10;
        };
        for (int round = 0; round < 200; ++round) {
            const Vector3 degrees(tenths(179), tenths(80), tenths(179));
            const Vector3 scale(round % 2 == 0 ? -1.5F : 0.3F, 2.25F, 0.7F);
            const Matrix3 linear = withRotation(withScale(Matrix3::Identity(), scale), degrees);
            QCOMPARE(difference(rotationOf(linear), degrees, 1e-4F), "");
            QCOMPARE(scaleOf(linear), scale);
        }
    }

    void turningKeepsShear() {
        Matrix3 sheared;
        sheared << -1, 0.5F, 0, 0, 2, 0.25F, 0, 0, 1;
        const Matrix3 turned = withRotation(sheared, {10, 20, 30});
        QVERIFY((turned.transpose() * turned).isApprox(sheared.transpose() * sheared, 1e-5F));
        QVERIFY(turned.determinant() < 0);
    }
};

TRESTLE_SUITE(BaseTest)

} // namespace trestle::test

#include "base_test.moc"
