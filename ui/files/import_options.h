#pragma once

#include "core/document/import.h"

#include <QCoreApplication>
#include <QWidget>

#include <functional>

class QComboBox;
class QDoubleSpinBox;
class QSpinBox;

namespace trestle::ui {

/// A row of fields: the scale of a model, and the LOD ratios and texture size if the level offers them.
class ImportOptions : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(ImportOptions)

public:
    ImportOptions(const ImportOffer& offer, const std::function<void()>& changed);

    float scale() const;
    /// These two are as in ImportRequest.
    std::vector<float> lodRatios() const;
    std::optional<int> textureSize() const;

private:
    QDoubleSpinBox* scale_;
    std::vector<QSpinBox*> percentages_;
    QComboBox* textureSize_ = nullptr;
};

} // namespace trestle::ui
