#include "formats/titanfall/assets/mdl.h"
#include "formats/titanfall/assets/vmt.h"
#include "formats/titanfall/assets/vtf.h"
#include "tests/formats/titanfall/map_support.h"
#include "tests/formats/titanfall/synthetic/synthetic_assets.h"

namespace trestle::titanfall {
namespace {

Image imageOfVtf(const Bytes& bytes, int largestSide = 1024) {
    const Scratch scratch;
    return readVtf(File(scratch.write("a.vtf", bytes)), largestSide).image;
}

QString firstPixels(const Image& image) {
    std::vector<std::string> words;
    for (const Color pixel : std::span(image.pixels).first(std::min<std::size_t>(4, image.pixels.size()))) {
        words.push_back(fmt::format("{:02X}{:02X}{:02X}{:02X}", pixel.r, pixel.g, pixel.b, pixel.a));
    }
    return QString::fromStdString(fmt::format("{}", fmt::join(words, " ")));
}

StudioModel modelOfFiles(const AssetFiles& files) {
    return readMdl(files.at("a.mdl"),
                   [&](std::string_view ending) { return files.at("a" + std::string(ending)); });
}

} // namespace

class AssetFilesTest : public QObject {
    Q_OBJECT

private slots:
    void plainFormatsKeepTheirChannels() {
        const auto pixel = [](int format, const Bytes& bytes) {
            return firstPixels(imageOfVtf(vtfFile(format, 1, 1, {bytes})));
        };
        QCOMPARE(pixel(0, {1, 2, 3, 4}), "01020304");
        QCOMPARE(pixel(2, {1, 2, 3}), "010203FF");
        QCOMPARE(pixel(3, {1, 2, 3}), "030201FF");
        QCOMPARE(pixel(8, {9}), "FFFFFF09");
        QCOMPARE(pixel(12, {1, 2, 3, 4}), "03020104");
        // The half floats 2, 0.5, -1 and 0.5.
        QCOMPARE(pixel(24, {0, 0x40, 0, 0x38, 0, 0xBC, 0, 0x38}), "FFBA0080");
    }

    void dxtBlocksBlendAndCutHoles() {
        const auto row = [](int format, const Bytes& block) {
            return firstPixels(imageOfVtf(vtfFile(format, 4, 1, {block})));
        };
        QCOMPARE(row(13, {0, 0xF8, 0x1F, 0, 0xE4, 0, 0, 0}), "FF0000FF 0000FFFF AA0055FF 5500AAFF");
        QCOMPARE(row(13, {0x1F, 0, 0, 0xF8, 0xE4, 0, 0, 0}), "0000FFFF FF0000FF 7F007FFF 00000000");
        QCOMPARE(row(14, {0x10, 0xF8, 0, 0, 0, 0, 0, 0, 0xE0, 7, 0, 0, 0, 0, 0, 0}),
                 "00FF0000 00FF0011 00FF0088 00FF00FF");
        // The alphas 0, 1, 2 and 7 of eight.
        QCOMPARE(row(15, {70, 0, 0x88, 0x0E, 0, 0, 0, 0, 0x1F, 0, 0, 0xF8, 0xE4, 0, 0, 0}),
                 "0000FF46 FF000000 5500AA3C AA00550A");
        QCOMPARE(row(15, {0, 50, 0xBA, 0x03, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}),
                 "0000000A 000000FF 00000000 00000032");
    }

    void theLargestMipThatFitsIsTaken() {
        const Bytes mips = vtfFile(5, 4, 2, {Bytes(1, 1), Bytes(2, 2), Bytes(8, 3)});
        QCOMPARE(imageOfVtf(mips, 4).pixels, std::vector(8, Color{3, 3, 3}));
        QCOMPARE(imageOfVtf(mips, 3).pixels, std::vector(2, Color{2, 2, 2}));
        QCOMPARE(firstPixels(imageOfVtf(vtfFile(5, 2, 2, {{0, 4, 8, 12}}), 1)), "060606FF");
        Bytes twoFrames = vtfFile(5, 2, 1, {{1, 2}, {3, 3, 4, 4}});
        twoFrames[24] = 2;
        QCOMPARE(firstPixels(imageOfVtf(twoFrames)), "030303FF 030303FF");
        Bytes old = vtfFile(5, 1, 1, {{0, 0, 0, 0, 0, 0, 0, 0, 7}});
        old[8] = 1;
        std::ranges::copy(Bytes{13, 0, 0, 0, 4, 4}, &old[57]);
        QCOMPARE(firstPixels(imageOfVtf(old)), "070707FF");
    }

    void damagedTexturesAreRefusedBeforeAllocating() {
        VERIFY_CONTAINS(errorOf([] { imageOfVtf(vtfFile(0, 65535, 65535, {{0}})); }), "the file ends before");
        VERIFY_CONTAINS(errorOf([] { imageOfVtf(vtfFile(99, 1, 1, {{0}})); }), "format, 99, is not read");
        VERIFY_CONTAINS(errorOf([] { imageOfVtf(textFile("PNG")); }), "a.vtf");
        const Bytes sound = vtfFile(13, 8, 4, {Bytes(8), Bytes(16)});
        for (std::size_t place = 0; place < sound.size(); ++place) {
            QVERIFY(!errorOf([&] { imageOfVtf({sound.begin(), sound.begin() + place}); }).isEmpty());
            Bytes changed = sound;
            changed[place] = 0xFF;
            Image image;
            errorOf([&] { image = imageOfVtf(changed); });
            QCOMPARE(std::ssize(image.pixels), image.width * image.height);
        }
    }

    void materialsAreReadInAnySpelling() {
        const MaterialText plain =
            readVmt("\xEF\xBB\xBF// a comment\r\n\"Shader\"{ Proxies { A { $basetexture no } }\n"
                    "$color [1 0 0] $a 1 [!$X360] \"$BaseTexture\" \"World\\a b\" // \"\n}");
        QCOMPARE(plain.values.at("$basetexture"), "World\\a b");
        QCOMPARE(plain.values.size(), 3);
        QCOMPARE(readVmt("a\r{\r// old line ends\r$b 1\r}").values.at("$b"), "1");
        const MaterialText patch = readVmt("Patch { Include a.vmt other { $a 1 } Replace { $b 2 } }");
        QCOMPARE(patch.include, "a.vmt");
        QCOMPARE(patch.values, (std::map<std::string, std::string>{{"$b", "2"}}));
        VERIFY_CONTAINS(errorOf([] { readVmt("a {\n\"b c\n}"); }), "line 2: a quote is not closed");
        VERIFY_CONTAINS(errorOf([] { readVmt("a" + std::string(100000, '{')); }), "closing brace");
        VERIFY_CONTAINS(errorOf([] { readVmt("a b"); }), "not a material");
    }

    void bothModelVersionsGiveTheSameTriangle() {
        for (const int version : {52, 53}) {
            const StudioModel model = modelOfFiles(modelFiles("a", version));
            QCOMPARE(model.meshes.size(), 1);
            const Mesh& mesh = model.meshes[0];
            QCOMPARE(mesh.material.name, "Wood");
            QCOMPARE(model.materialFolders.at(0), "models\\sample\\");
            QCOMPARE(mesh.triangleCount(), 1);
            QVERIFY(mesh.triangle(0) == (Triangle{Vector3(0, 0, 0), Vector3(100, 0, 0), Vector3(0, 100, 0)}));
            QVERIFY(mesh.uvs[mesh.indices[1]] == Vector2(1, 0));
        }
        VERIFY_CONTAINS(errorOf([] { modelOfFiles(modelFiles("a", 49)); }), "version 49");
    }

    void anAnimatedModelIsStoodUp() {
        AssetFiles files = modelFiles("a", 53);
        files["a.mdl"][156] = 0;
        const Mesh mesh = modelOfFiles(files).meshes.at(0);
        QVERIFY(mesh.triangle(0) == (Triangle{Vector3(0, 0, 0), Vector3(0, 100, 0), Vector3(0, 0, 100)}));
        QVERIFY(mesh.normals[0] == Vector3::UnitX());
    }

    void aDamagedModelIsRefusedOrSound() {
        const Bytes sound = modelFiles("a", 53).at("a.mdl");
        for (std::size_t place = 0; place < sound.size(); ++place) {
            for (const std::uint8_t value : Bytes{2, 0x7F, 0xFF}) {
                Bytes changed = sound;
                changed[place] = value;
                StudioModel model;
                errorOf([&] {
                    model = modelOfFiles({{"a.mdl", changed}, {"a.vvd", {}}, {"a.dx11.vtx", {}}});
                });
                for (const Mesh& mesh : model.meshes) {
                    QVERIFY(std::ranges::max(mesh.indices) < mesh.positions.size());
                    QVERIFY(mesh.positions.back().allFinite());
                }
            }
        }
    }

    void realFilesAreRead() {
        const Path folder = toPath(qEnvironmentVariable("TRESTLE_RETAIL_FILES").toStdString());
        std::map<std::string, int> counts;
        QStringList faults;
        std::error_code absent;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, absent)) {
            const Path& path = entry.path();
            const std::string extension = extensionOf(path);
            const QString fault = errorOf([&] {
                if (extension == ".vtf") {
                    counts["textures"] += readVtf(File(path), 64).image.pixels.empty() ? 0 : 1;
                } else if (extension == ".vmt") {
                    readVmt(asText(contentOf(path)));
                    ++counts["materials"];
                } else if (extension == ".mdl" && !File(path).holds(4, Bytes{49})) {
                    const StudioModel model = readMdl(contentOf(path), [&](std::string_view ending) {
                        return contentOf(withSuffix(path.parent_path() / path.stem(), ending));
                    });
                    ++counts[fmt::format("v{} models {} triangles", contentOf(path)[4],
                                         model.meshes.empty() ? "without" : "with")];
                }
            });
            // Some published models lack the files that belong beside them.
            if (!fault.isEmpty() && !fault.contains("cannot open")) {
                faults << QString::fromStdString(toText(path)) + ": " + fault;
            }
        }
        if (counts.empty() && faults.empty()) {
            QSKIP("TRESTLE_RETAIL_FILES has no materials or models");
        }
        qInfo("%s", fmt::format("{}", counts).c_str());
        QVERIFY2(faults.empty(), qPrintable(faults.join("\n")));
    }
};

TRESTLE_SUITE(AssetFilesTest)

} // namespace trestle::titanfall

#include "asset_files_test.moc"
