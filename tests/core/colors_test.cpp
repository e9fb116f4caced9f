#include "core/base/color_set.h"
#include "core/document/object_id.h"
#include "core/view/face_style.h"
#include "core/view/guides.h"
#include "core/view/view_probe.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

namespace trestle::test {
namespace {

/// On linear RGB: full colour vision, then protanopia, deuteranopia and tritanopia as Machado, Oliveira and
/// Fernandes (2009) model them.
std::array<Matrix3, 4> kindsOfVision() {
    return {Matrix3::Identity(),
            Matrix3{{0.152286F, 1.052583F, -0.204868F},
                    {0.114503F, 0.786281F, 0.099216F},
                    {-0.003882F, -0.048116F, 1.051998F}},
            Matrix3{{0.367322F, 0.860646F, -0.227968F},
                    {0.280085F, 0.672501F, 0.047413F},
                    {-0.011820F, 0.042940F, 0.968881F}},
            Matrix3{{1.255528F, -0.076749F, -0.178779F},
                    {-0.078411F, 0.930809F, 0.147602F},
                    {0.004733F, 0.691367F, 0.303900F}}};
}

/// In CIE L*a*b*, where a distance of about 2 can just be seen.
Vector3 colorAsSeen(Color color, const Matrix3& vision) {
    const Vector3 linear = (Vector3(color.r, color.g, color.b) / 255).unaryExpr([](float channel) {
        return channel <= 0.04045F ? channel / 12.92F : std::pow((channel + 0.055F) / 1.055F, 2.4F);
    });
    const Matrix3 toXyz{
        {0.4339F, 0.3762F, 0.1899F}, {0.2126F, 0.7152F, 0.0722F}, {0.0178F, 0.1095F, 0.8727F}};
    const Vector3 seen = (vision * linear).cwiseMax(0).cwiseMin(1);
    const Vector3 root = (toXyz * seen).eval().unaryExpr([](float share) {
        return share > 0.008856F ? std::cbrt(share) : 7.787F * share + 16.0F / 116;
    });
    return {116 * root.y() - 16, 500 * (root.x() - root.y()), 200 * (root.y() - root.z())};
}

float leastSeenDistance(Color first, Color second) {
    float least = INFINITY;
    for (const Matrix3& vision : kindsOfVision()) {
        least = std::min(least, (colorAsSeen(first, vision) - colorAsSeen(second, vision)).norm());
    }
    return least;
}

QStringList textsOfLegend(const std::vector<LegendEntry>& legend) {
    QStringList texts;
    for (const LegendEntry& entry : legend) {
        texts << QString::fromStdString(entry.text);
    }
    return texts;
}

bool legendHasColor(const std::vector<LegendEntry>& legend, Color color) {
    return std::ranges::any_of(legend, [&](const LegendEntry& entry) {
        return entry.swatch != LegendEntry::Swatch::None && entry.color == withAlpha(color, 255);
    });
}

/// Thin lines are left out, because they also just part one face from the next.
bool explainsItsColors(const Overlay& overlay) {
    const auto explained = [&](const auto& shape) { return legendHasColor(overlay.legend, shape.color); };
    return std::ranges::all_of(overlay.faces, explained) && std::ranges::all_of(overlay.strokes, explained) &&
           std::ranges::all_of(overlay.dots, explained) && (overlay.lines.empty() || !overlay.legend.empty());
}

} // namespace

class ColorsTest : public QObject {
    Q_OBJECT

private slots:
    void colourBlindUsersCanTellTheSetApart() {
        std::vector<Color> colors(distinctColors.begin(), distinctColors.end());
        colors.insert(colors.end(), {hue::white, hue::grey, faultColor, selectionColor});
        for (std::size_t first = 0; first < colors.size(); ++first) {
            for (std::size_t second = 0; second < first; ++second) {
                QVERIFY2(leastSeenDistance(colors[first], colors[second]) > 18,
                         fmt::format("colours {} and {}", second, first).c_str());
            }
        }
        // The simulation does confuse what it should.
        QVERIFY(leastSeenDistance({200, 70, 50}, {110, 130, 40}) < 10);
    }

    void theRampGetsLighterForEveryoneAndIsNeverRed() {
        for (int step = 1; step <= 16; ++step) {
            const Color color = heatColor(static_cast<float>(step) / 16);
            const Color before = heatColor(static_cast<float>(step - 1) / 16);
            for (const Matrix3& vision : kindsOfVision()) {
                QVERIFY(colorAsSeen(color, vision).x() > colorAsSeen(before, vision).x() + 1);
            }
            QVERIFY(leastSeenDistance(color, faultColor) > 18);
        }
    }

    void calmColorsArePale() {
        for (std::uint64_t number = 0; number < 18; ++number) {
            const auto chroma = [](Color color) {
                return colorAsSeen(color, Matrix3::Identity()).tail<2>().norm();
            };
            QVERIFY(chroma(calmColor(number)) < 0.5F * chroma(distinctColor(number)));
            QVERIFY(calmColor(number) != calmColor(number + 1));
        }
    }

    void aLegendSaysWhenValuesShareColours() {
        const FaceAttribute attribute{.title = "Header"};
        QCOMPARE(textsOfLegend(legendOfValues(attribute, {0, 1})), (QStringList{"Header", "0", "1"}));
        QCOMPARE(textsOfLegend(legendOfValues(attribute, {0, 1, 6})),
                 (QStringList{"Header", "0, 6", "1", "3 values share 2 colours"}));
    }

    void everyColouringExplainsItsColoursAndNoneIsRedWithoutAFault() {
        for (const char* sample : {courtSample, valleySample}) {
            const Snapshot level = openSample(sample);
            const Scene scene = sceneOf(*level);
            QVERIFY(!level->faceAttributes().empty());
            for (const FaceAttribute& attribute : level->faceAttributes()) {
                const StyledFaces styled =
                    styleFacesWithLegend(*level, scene, {attribute}, Progress::unwatched());
                QCOMPARE(styled.legend.at(0).text, attribute.title);
                QVERIFY(styled.legend.size() > 1 && !legendHasColor(styled.legend, faultColor));
                for (const FaceColors& colors : styled.colors) {
                    QVERIFY(!colors || attribute.quantity || std::ranges::all_of(*colors, [&](Color color) {
                        return legendHasColor(styled.legend, color);
                    }));
                }
            }
        }
    }

    void everyOverlayExplainsItsColoursAndNoneIsRedWithoutAFault() {
        for (const char* sample : {courtSample, valleySample, "totem/LVL_1.DGC"}) {
            const Snapshot level = openSample(sample);
            int drawn = 0;
            for (std::uint32_t kind = 0; kind < level->kinds().size(); ++kind) {
                const std::vector<Handle> objects = allOfKind(*level, kind);
                for (std::size_t place = 0; place < objects.size(); place += objects.size() / 40 + 1) {
                    const Overlay overlay = level->overlay(objects[place], {});
                    QVERIFY2(explainsItsColors(overlay) && !legendHasColor(overlay.legend, faultColor),
                             idOf(*level, objects[place]).c_str());
                    drawn += overlay.legend.empty() ? 0 : 1;
                }
            }
            QVERIFY(drawn > 20);
        }
    }

    void ratchetsCollisionIsTranslucentAndItsBacksArePassed() {
        const Snapshot level = openSample(courtSample);
        const Stage stage(level);
        const Layer& layer = *std::ranges::find(stage.scene().layers, "collision", &Layer::name);
        QVERIFY(layer.translucent && layer.marksBacks);
        QVERIFY(textsOfLegend(layer.legend).contains("0 water"));

        const Vector3 spot = positionOf(*level, "tie/0") + Vector3(0.1F, 0.2F, 0);
        const Ray up{spot - 20 * Vector3::UnitZ(), Vector3::UnitZ()};
        const Trace::Hit first = level->trace(up).hit.value();
        QVERIFY(first.normal.z() > 0);
        const Trace trace = ViewProbe(stage).trace(*level, up);
        QVERIFY(trace.backFaces.at(0).face == first.face);
        QVERIFY(trace.hole.empty() && explainsItsColors(trace.overlay));
        VERIFY_CONTAINS(trace.note.c_str(), "through the back of");
    }
};

TRESTLE_SUITE(ColorsTest)

} // namespace trestle::test

#include "colors_test.moc"
