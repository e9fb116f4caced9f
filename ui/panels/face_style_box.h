#pragma once

#include "core/view/face_style.h"
#include "ui/session.h"

#include <QComboBox>
#include <QFormLayout>
#include <QLabel>

namespace trestle::ui {

class NumberField;

/// Colours and filters faces by the attributes that the level offers.
class FaceStyleBox : public QWidget {
    Q_OBJECT

public:
    explicit FaceStyleBox(Session& session);

private:
    void adoptLevel();
    void chooseColoring();
    void chooseFilter();
    void showOnlyLayersOf(const FaceAttribute& filter);
    void restyle();
    std::optional<FaceAttribute> attributeOf(const QComboBox* box) const;

    Session& session_;
    std::vector<FaceAttribute> attributes_;
    FaceStyle style_;
    /// Which layers were on before a filter chose for them.
    std::vector<bool> layersBefore_;
    QFormLayout* form_;
    QComboBox* colorBy_;
    QComboBox* filterBy_;
    QComboBox* filterValue_;
    NumberField* least_;
    NumberField* most_;
    QLabel* help_;
    LatestJob job_;
};

} // namespace trestle::ui
