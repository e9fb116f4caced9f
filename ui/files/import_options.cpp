#include "ui/files/import_options.h"

#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QSpinBox>

namespace trestle::ui {

ImportOptions::ImportOptions(const ImportOffer& offer, const std::function<void()>& changed)
    : scale_(described(new QDoubleSpinBox, tr("Scale"),
                       tr("Multiplies the file's coordinates: 0.01 turns centimetres into metres, and 39.37 "
                          "metres into inches"))) {
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    const auto addField = [row](const QString& title, QWidget* field) {
        QLabel* label = plainLabel(title);
        label->setBuddy(field);
        row->addSpacing(14);
        row->addWidget(label);
        row->addWidget(field);
    };
    scale_->setDecimals(4);
    scale_->setRange(0.0001, 10000);
    scale_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    scale_->setValue(1);
    connect(scale_, &QDoubleSpinBox::valueChanged, this, changed);
    row->addWidget(scale_);
    setFocusProxy(scale_);
    for (const float ratio : offer.lodRatios) {
        const std::size_t lod = percentages_.size() + 1;
        QSpinBox* field = percentages_.emplace_back(
            described(new QSpinBox, tr("LOD %1 ratio").arg(lod),
                      tr("The share of LOD 0's triangles that a generated LOD keeps, if its shape allows")));
        field->setRange(1, 100);
        field->setSingleStep(5);
        field->setSuffix("%");
        field->setValue(qRound(100 * ratio));
        connect(field, &QSpinBox::valueChanged, this, changed);
        addField(tr("LOD &%1 ratio").arg(lod), field);
    }
    if (!offer.textureSizes.empty()) {
        textureSize_ =
            described(new QComboBox, tr("Texture size"),
                      tr("Larger textures are reduced to this, unless the level has them already"));
        for (const int side : offer.textureSizes) {
            textureSize_->addItem(tr("Up to %1 × %1").arg(side), side);
        }
        textureSize_->setCurrentIndex(textureSize_->count() - 1);
        connect(textureSize_, &QComboBox::currentIndexChanged, this, changed);
        addField(tr("&Texture size"), textureSize_);
    }
    row->addStretch();
}

float ImportOptions::scale() const {
    return static_cast<float>(scale_->value());
}

std::vector<float> ImportOptions::lodRatios() const {
    std::vector<float> ratios;
    ratios.reserve(percentages_.size());
    for (const QSpinBox* field : percentages_) {
        ratios.push_back(static_cast<float>(field->value()) / 100);
    }
    return ratios;
}

std::optional<int> ImportOptions::textureSize() const {
    return textureSize_ != nullptr ? std::optional(textureSize_->currentData().toInt()) : std::nullopt;
}

} // namespace trestle::ui
