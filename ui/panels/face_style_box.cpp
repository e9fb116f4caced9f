#include "ui/panels/face_style_box.h"

#include "ui/widgets/labels.h"
#include "ui/widgets/number_field.h"

namespace trestle::ui {
namespace {

QComboBox* narrowComboBox(const QString& name, const QString& help) {
    auto* box = described(new QComboBox, name, help);
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setMaxVisibleItems(24);
    return box;
}

} // namespace

FaceStyleBox::FaceStyleBox(Session& session)
    : session_(session), form_(new QFormLayout(this)),
      colorBy_(narrowComboBox(tr("Colour by"), tr("Colour each face by its value"))),
      filterBy_(narrowComboBox(tr("Filter by"),
                               tr("Show only the faces with certain values, and only their layer"))),
      filterValue_(narrowComboBox(tr("Filter value"), tr("The value of the faces to show"))),
      help_(hintLabel({})) {
    const auto limitField = [this](const QString& name, float FaceStyle::*limit) {
        return new NumberField(name, tr("The range of values to show"), [this, limit](double number) {
            style_.*limit = static_cast<float>(number);
            restyle();
            return QString();
        });
    };
    least_ = limitField(tr("Minimum value"), &FaceStyle::least);
    most_ = limitField(tr("Maximum value"), &FaceStyle::most);
    help_->setMinimumWidth(60);
    form_->setContentsMargins({});
    form_->addRow(tr("Colour by"), colorBy_);
    form_->addRow(help_);
    form_->addRow(tr("Filter by"), filterBy_);
    form_->addRow(tr("Only"), filterValue_);
    form_->addRow(tr("From"), least_);
    form_->addRow(tr("To"), most_);
    job_.onFailure = [this](const QString& line) { emit session_.announced(line, true); };
    connect(&session, &Session::opened, this, &FaceStyleBox::adoptLevel);
    connect(&session, &Session::checked, this, &FaceStyleBox::restyle);
    connect(colorBy_, &QComboBox::activated, this, &FaceStyleBox::chooseColoring);
    connect(filterBy_, &QComboBox::activated, this, &FaceStyleBox::chooseFilter);
    connect(filterValue_, &QComboBox::activated, this, [this](int value) {
        style_.least = style_.most = static_cast<float>(value);
        restyle();
    });
}

void FaceStyleBox::adoptLevel() {
    job_.cancel();
    attributes_ = session_.isOpen() ? session_.document().faceAttributes() : std::vector<FaceAttribute>();
    layersBefore_.clear();
    setVisible(!attributes_.empty());
    for (QComboBox* box : {colorBy_, filterBy_}) {
        box->clear();
        box->addItem(box == colorBy_ ? tr("Default") : tr("Nothing"));
        for (const FaceAttribute& attribute : attributes_) {
            box->addItem(qtText(attribute.title));
            box->setItemData(box->count() - 1, plainToolTip(qtText(attribute.help)), Qt::ToolTipRole);
        }
    }
    style_ = {};
    if (session_.isOpen()) {
        chooseColoring();
        chooseFilter();
    }
}

void FaceStyleBox::chooseColoring() {
    style_.colorBy = attributeOf(colorBy_);
    help_->setText(style_.colorBy ? qtText(style_.colorBy->help) : "");
    form_->setRowVisible(help_, style_.colorBy.has_value());
    if (style_.colorBy) {
        // Colours on a layer that is off would show nothing.
        session_.changeView([&](ViewSettings& view) {
            const std::vector<Layer>& layers = session_.editor().stage().scene().layers;
            for (std::size_t layer = 0; layer < layers.size(); ++layer) {
                view.layerShown[layer] =
                    view.layerShown[layer] || isAttributeOf(*style_.colorBy, layers[layer].name);
            }
        });
    }
    restyle();
}

void FaceStyleBox::chooseFilter() {
    style_.filterBy = attributeOf(filterBy_);
    const FaceAttribute filter = style_.filterBy.value_or(FaceAttribute());
    const bool byName = !filter.quantity && !filter.valueNames.empty();
    filterValue_->clear();
    for (const std::string& name : filter.valueNames) {
        filterValue_->addItem(qtText(name));
    }
    style_.least = byName ? 0 : filter.minimum;
    style_.most = byName ? 0 : filter.maximum;
    form_->setRowVisible(filterValue_, byName);
    form_->setRowVisible(least_, style_.filterBy && !byName);
    form_->setRowVisible(most_, style_.filterBy && !byName);
    showOnlyLayersOf(filter);
    restyle();
}

void FaceStyleBox::showOnlyLayersOf(const FaceAttribute& filter) {
    session_.changeView([&](ViewSettings& view) {
        if (!layersBefore_.empty()) {
            view.layerShown = std::exchange(layersBefore_, {});
        }
        // Clips are often what a filter is set to find.
        view.showsTools = style_.filterBy.has_value();
        if (!style_.filterBy) {
            return;
        }
        layersBefore_ = view.layerShown;
        const std::vector<Layer>& layers = session_.editor().stage().scene().layers;
        for (std::size_t layer = 0; layer < layers.size(); ++layer) {
            view.layerShown[layer] = isAttributeOf(filter, layers[layer].name);
        }
    });
}

void FaceStyleBox::restyle() {
    least_->showValue(QString::number(style_.least));
    most_->showValue(QString::number(style_.most));
    job_.cancel();
    const auto apply = [this](const StyledFaces& styled) {
        session_.editor().restage([&](Stage& stage) {
            stage.setFaceColors(styled.colors);
            stage.settings.faceLegend = styled.legend;
        });
    };
    if (style_.isPlain()) {
        apply({});
        return;
    }
    const Stage& stage = session_.editor().stage();
    job_.start([apply, snapshot = stage.snapshot(), scene = stage.scene(),
                style = style_](Progress& progress) {
        return [apply, styled = styleFacesWithLegend(*snapshot, scene, style, progress)] { apply(styled); };
    });
}

std::optional<FaceAttribute> FaceStyleBox::attributeOf(const QComboBox* box) const {
    return box->currentIndex() > 0 ? std::optional(attributes_[box->currentIndex() - 1]) : std::nullopt;
}

} // namespace trestle::ui
