#include "tests/formats/titanfall/map_support.h"

namespace trestle::titanfall {
namespace {

using namespace std::string_literals;

class MapEntitiesTest : public QObject {
    Q_OBJECT

private slots:
    void editedTextReadsAsCleanText_data() {
        QTest::addColumn<QByteArray>("text");
        QTest::newRow("clean") << QByteArray("ENTITIES01\n{\n\"a\" \"x//y\"\n}\n{\n}\n");
        QTest::newRow("comments") << QByteArray(
            "// top\nENTITIES01 // {\n//{\n{ // \"\xE9\n\"a\" // }\n\"x//y\"// b\n"
            "//\"a\" \"z\"\n}//\n{\n}\n// end");
        QTest::newRow("byte order mark") << QByteArray("\xEF\xBB\xBF"
                                                       "ENTITIES01\r\n{\r\n\"a\"\t\"x//y\"\r\n}\r\n{}");
        QTest::newRow("carriage returns") << QByteArray("ENTITIES01\r// c\r{\r\"a\" \"x//y\"\r}\r{\r}\r");
    }
    void editedTextReadsAsCleanText() {
        QFETCH(QByteArray, text);
        const EntityText read = readEntities(asBytes(text.toStdString()));
        QCOMPARE(read.fault, "");
        QCOMPARE(read.entities.size(), 2);
        QCOMPARE(read.entities[0].pairs.size(), 1);
        QCOMPARE(read.entities[0].value("a"), "x//y");
    }

    void aFaultIsNamed() {
        const auto faultOf = [](const std::string& text) { return readEntities(asBytes(text)).fault; };
        QCOMPARE(faultOf("ENTITIES01\n{\n\"a\" b\n}"), "line 3: expected \" but found b");
        QCOMPARE(faultOf("{\n\"a\" \"b\" // }"), "line 2: expected \" but found the end of the text");
        QCOMPARE(faultOf("{}\n\0\n{}"s),
                 "there are entities after the NUL byte that ends the text; move the NUL to the end");
        QCOMPARE(faultOf("\0E\0N\0T"s), "the text is UTF-16; save it as UTF-8");
    }
};

TRESTLE_SUITE(MapEntitiesTest)

} // namespace

} // namespace trestle::titanfall

#include "map_entities_test.moc"
