#include "ui/widgets/lod_preview.h"

#include "core/view/morph_gap.h"
#include "core/view/preview.h"
#include "ui/look/theme.h"
#include "ui/widgets/counted_text.h"
#include "ui/widgets/labels.h"

#include <QFormLayout>

namespace trestle::ui {
namespace {

constexpr int lodPictureSize = 260;

} // namespace

Camera cameraOnClass(const Node& node, const Vector2& size, float yaw, int upAxis) {
    Camera camera{.yaw = yaw, .pitch = -0.3F, .orthographic = true, .viewSize = size};
    camera.upAxis = upAxis;
    if (node.model) {
        camera.frame(node.model->bounds);
    }
    return camera;
}

LodPreview::Subject::Subject(Node shown) : node(std::move(shown)) {
    for (std::size_t lod = 0; node.model && lod < node.model->lods.size(); ++lod) {
        gaps.push_back(morphGaps(*node.model, lod));
    }
}

LodPreview::LodPreview(int upAxis)
    : upAxis_(upAxis), morph_(described(new QSlider(Qt::Horizontal), tr("Morph"),
                                        tr("At the right end each LOD should look like the next"))),
      turn_(described(new QSlider(Qt::Horizontal), tr("Orbit"), tr("Orbit around the model"))),
      heat_(described(new QCheckBox, tr("Heat map"),
                      tr("A gap is the pop that a player sees when the LOD switches"))) {
    auto* grid = new QGridLayout;
    for (int lod = 0; lod < std::ssize(pictures_); ++lod) {
        pictures_[lod] = described(new QLabel, tr("LOD %1").arg(lod), tr("The model at this LOD"));
        pictures_[lod]->setFixedSize(lodPictureSize, lodPictureSize);
        pictures_[lod]->setStyleSheet("QLabel { background: " + viewportBackground().name() + "; }");
        captions_[lod] =
            described(plainLabel(), tr("LOD %1 figures").arg(lod), tr("Its triangles and its morph gap"));
        // A dialog takes its size before there is a model, so the room is kept from the start.
        captions_[lod]->setFixedHeight(2 * fontMetrics().lineSpacing() + 2);
        captions_[lod]->setAlignment(Qt::AlignTop);
        grid->addWidget(pictures_[lod], 0, lod);
        grid->addWidget(captions_[lod], 1, lod, Qt::AlignTop);
    }
    morph_->setRange(0, 100);
    turn_->setRange(-180, 180);
    auto* form = new QFormLayout(this);
    form->setContentsMargins({});
    form->addRow(grid);
    form->addRow(tr("&Morph"), morph_);
    form->addRow(tr("&Orbit"), turn_);
    form->addRow(heat_);
    connect(morph_, &QSlider::valueChanged, this, &LodPreview::draw);
    connect(turn_, &QSlider::valueChanged, this, &LodPreview::draw);
    connect(heat_, &QCheckBox::toggled, this, &LodPreview::draw);
    setSubject({});
}

void LodPreview::setSubject(Subject subject) {
    subject_ = std::move(subject);
    const std::size_t lodCount = subject_.gaps.size();
    for (std::size_t lod = 0; lod < pictureCount; ++lod) {
        QString caption;
        if (lod < lodCount) {
            const std::size_t triangles = subject_.node.model->lods[lod].triangleCount();
            caption = lodCount == 1 ? countedText(triangles, "triangle")
                                    : tr("LOD %1: %2").arg(lod).arg(countedText(triangles, "triangle"));
        }
        if (lod < lodCount && !subject_.gaps[lod].empty()) {
            caption += "\n" + tr("Largest gap to LOD %1: %2")
                                  .arg(lod + 1)
                                  .arg(std::ranges::max(subject_.gaps[lod]), 0, 'f', 4);
        }
        captions_[lod]->setText(caption);
        pictures_[lod]->clear();
        pictures_[lod]->setHidden(lod >= lodCount && lodCount > 0);
    }
    auto* form = static_cast<QFormLayout*>(layout());
    form->setRowVisible(morph_, lodCount != 1);
    form->setRowVisible(heat_, lodCount != 1);
    heat_->setText(tr("&Heat map of the gap at morph 1: violet is none, yellow is %1 units or more")
                       .arg(fullHeat(), 0, 'g', 2));
    draw();
}

float LodPreview::fullHeat() const {
    return subject_.node.model ? subject_.node.model->bounds.sizes().norm() / 100 : 1;
}

void LodPreview::draw() {
    const float size = 2 * lodPictureSize;
    const Camera camera =
        cameraOnClass(subject_.node, {size, size},
                      Camera().yaw + static_cast<float>(turn_->value() * radiansPerDegree), upAxis_);
    morph_->setEnabled(!heat_->isChecked());
    for (std::size_t lod = 0; lod < std::min(pictureCount, subject_.gaps.size()); ++lod) {
        Colors heat;
        for (const float gap : heat_->isChecked() ? subject_.gaps[lod] : std::vector<float>()) {
            heat.push_back(heatColor(gap / fullHeat()));
        }
        const Detail detail{static_cast<int>(lod),
                            heat_->isChecked() ? 1 : static_cast<float>(morph_->value()) / 100};
        QImage picture = qtImage(drawPreview(subject_.node, detail, camera, heat))
                             .scaled(pictures_[lod]->size() * devicePixelRatioF(), Qt::IgnoreAspectRatio,
                                     Qt::SmoothTransformation);
        picture.setDevicePixelRatio(devicePixelRatioF());
        pictures_[lod]->setPixmap(QPixmap::fromImage(picture));
    }
}

} // namespace trestle::ui
