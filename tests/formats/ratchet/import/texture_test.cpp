#include "formats/ratchet/import/class_materials.h"
#include "tests/formats/ratchet/import/shapes.h"
#include "tests/support/suite.h"

namespace trestle::ratchet {
namespace {

Color channels(int red, int green, int blue, int alpha = 255) {
    return {static_cast<std::uint8_t>(red), static_cast<std::uint8_t>(green), static_cast<std::uint8_t>(blue),
            static_cast<std::uint8_t>(alpha)};
}

} // namespace

class TextureTest : public QObject {
    Q_OBJECT

private slots:
    void fewColoursAreKeptExactly() {
        const auto image = shapes::painted(64, 64, [](int x, int y) {
            return channels(x % 16, 200 + y % 16, 7, y % 16 == 0 ? 2 * (x % 16) : 255);
        });
        QVERIFY(encodeTexture(*image)->image()->pixels == image->pixels);
    }

    void manyColoursComeCloseAndAlphaSurvives() {
        const auto image = shapes::painted(128, 128, [](int x, int y) {
            return channels(2 * x, 2 * y, x * y / 64, x == 0 && y == 0 ? 0 : x == 1 ? 100 : 255);
        });
        const std::vector<Color> pixels = encodeTexture(*image)->image()->pixels;
        double error = 0;
        for (std::size_t place = 0; place < pixels.size(); ++place) {
            const Color wanted = image->pixels[place];
            QCOMPARE(pixels[place].a, wanted.a);
            error += std::hypot(pixels[place].r - wanted.r, pixels[place].g - wanted.g,
                                pixels[place].b - wanted.b);
        }
        VERIFY_NEAR(error / pixels.size(), 0, 9);
    }

    void anySizeBecomesASquareWithMips() {
        for (const auto [width, height, side, mips] :
             {std::array{1, 1, 32, 2}, {50, 20, 64, 3}, {3, 128, 128, 3}, {700, 300, 256, 3}}) {
            const int middle = width / 2;
            const SharedTexture asset = encodeTexture(*shapes::painted(
                width, height, [=](int x, int /*y*/) { return channels(x <= middle ? 250 : 0, 9, 9); }));
            const Texture& texture = asset->texture();
            QCOMPARE(QSize(texture.width, texture.height), QSize(side, side));
            const std::vector<Bytes> levels = makeMips(texture);
            QCOMPARE(std::ssize(levels), mips);
            for (int mip = 1; const Bytes& level : levels) {
                QCOMPARE(std::ssize(level), side * side >> 2 * mip++);
                QVERIFY(texture.palette[level.front()] == channels(250, 9, 9, 0x80));
                QVERIFY(texture.palette[level.back()] == channels(width == 1 ? 250 : 0, 9, 9, 0x80));
            }
        }
    }

    void meshesThatLookAlikeShareAMaterial() {
        std::vector<Mesh> meshes(40, shapes::cube());
        for (int number = 0; Mesh & mesh : meshes) {
            mesh.material = {.name = std::to_string(number), .color = channels(number % 15, 0, 0, 128)};
            ++number;
        }
        std::vector<std::string> warnings;
        const ClassMaterials chosen = chooseMaterials(*shapes::modelOf(meshes), {}, warnings);
        QCOMPARE(chosen.textures.size(), 15U);
        QVERIFY(chosen.textures[chosen.ofMeshes[0][19]]->image()->pixels[5] == channels(4, 0, 0, 128));
        meshes[20].material.color.g = 1;
        VERIFY_CONTAINS(test::errorOf([&] { chooseMaterials(*shapes::modelOf(meshes), {}, warnings); }),
                        "more than the 15 materials");
    }
};

TRESTLE_SUITE(TextureTest)

} // namespace trestle::ratchet

#include "texture_test.moc"
