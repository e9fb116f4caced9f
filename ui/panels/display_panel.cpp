#include "ui/panels/face_style_box.h"
#include "ui/panels/panels.h"
#include "ui/widgets/labels.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QSlider>

namespace trestle::ui {
namespace {

/// Check boxes for the level's layers, its fog and occlusion, and the overlays that its selected objects
/// have.
class LayerBox : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LayerBox)

public:
    explicit LayerBox(Session& session) : session_(session), grid_(new QGridLayout(this)) {
        grid_->setContentsMargins({});
        connect(&session, &Session::opened, this, &LayerBox::adoptLevel);
        connect(&session, &Session::restaged, this, &LayerBox::refresh);
    }

private:
    void adoptLevel() {
        qDeleteAll(findChildren<QWidget*>(Qt::FindDirectChildrenOnly));
        layers_.clear();
        switches_.clear();
        cell_ = 0;
        if (!session_.isOpen()) {
            return;
        }
        addHeading(tr("Layers"));
        for (const Layer& layer : session_.editor().stage().scene().layers) {
            layers_ << addBox(
                layer.title,
                layer.showsShell ? tr("Show the sky, clips and other tool surfaces of every layer")
                                 : tr("Show this layer"),
                [this, index = layers_.size()](bool shown) {
                    session_.changeView([&](ViewSettings& view) { view.layerShown[index] = shown; });
                });
        }
        addSwitches(session_.editor().stage().scene());
        const std::vector<OverlayChoice> choices = session_.document().overlayChoices();
        if (!choices.empty()) {
            addHeading(tr("On the selection"));
        }
        for (const OverlayChoice& choice : choices) {
            addBox(choice.title, tr("Draw this for the selected objects"),
                   [this, name = choice.name](bool shown) {
                       session_.changeOverlays([&](OverlayOptions& options) {
                           if (std::erase(options.switchedOff, name) == 0 && !shown) {
                               options.switchedOff.push_back(name);
                           }
                       });
                   })
                ->setChecked(choice.shownAtFirst);
        }
        refresh();
    }

    void addSwitches(const Scene& scene) {
        const auto addSwitch = [this](const QString& title, const QString& help, bool ViewSettings::*flag) {
            switches_.emplace_back(addBox(title.toStdString(), help,
                                          [this, flag](bool on) {
                                              session_.changeView(
                                                  [&](ViewSettings& view) { view.*flag = on; });
                                          }),
                                   flag);
        };
        const bool oneSided = std::ranges::any_of(scene.layers, &Layer::oneSided);
        if (scene.fog || scene.visibilityAt || oneSided) {
            addHeading(tr("As in the game"));
        }
        if (oneSided) {
            addSwitch(tr("Backface culling"), tr("Hide the backs of one-sided faces"),
                      &ViewSettings::backfaceCulling);
        }
        if (scene.fog) {
            addSwitch(tr("Fog"), tr("Show the game's fog while the camera is in the level"),
                      &ViewSettings::fog);
        }
        if (scene.visibilityAt) {
            addSwitch(tr("Occlusion view"),
                      tr("Mark with stripes what the game hides from the camera's cell"),
                      &ViewSettings::occlusionView);
        }
    }

    void addHeading(const QString& text) {
        const int row = (cell_ + 1) / 2;
        grid_->addWidget(hintLabel(text), row, 0, 1, 2);
        cell_ = 2 * row + 2;
    }

    QCheckBox* addBox(const std::string& title, const QString& help,
                      const std::function<void(bool)>& clicked) {
        auto* box = described(new QCheckBox(withoutMnemonics(qtText(title))), qtText(title), help);
        const int span = title.size() > 20 ? 2 : 1;
        cell_ += cell_ % span;
        grid_->addWidget(box, cell_ / 2, cell_ % 2, 1, span);
        cell_ += span;
        connect(box, &QCheckBox::clicked, this, clicked);
        return box;
    }

    void refresh() {
        for (int index = 0; index < layers_.size(); ++index) {
            layers_[index]->setChecked(session_.editor().stage().settings.layerShown[index]);
        }
        for (const auto& [box, flag] : switches_) {
            box->setChecked(session_.editor().stage().settings.*flag);
        }
    }

    Session& session_;
    QGridLayout* grid_;
    QList<QCheckBox*> layers_;
    std::vector<std::pair<QCheckBox*, bool ViewSettings::*>> switches_;
    int cell_ = 0;
};

class SectionBox : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(SectionBox)

public:
    explicit SectionBox(Session& session) : session_(session) {
        axis_->addItems({tr("Off"), "X", "Y", "Z"});
        place_->setRange(0, sliderSteps);
        auto* grid = new QGridLayout(this);
        grid->setContentsMargins({});
        grid->addWidget(plainLabel(tr("Section")), 0, 0);
        grid->addWidget(axis_, 0, 1);
        grid->addWidget(flipped_, 0, 2);
        grid->addWidget(offset_, 0, 3, Qt::AlignRight);
        grid->addWidget(place_, 1, 0, 1, 4);
        connect(&session, &Session::opened, this, [this] {
            axis_->setCurrentIndex(0);
            place_->setValue(sliderSteps / 2);
            apply();
        });
        connect(axis_, &QComboBox::activated, this, &SectionBox::apply);
        connect(flipped_, &QCheckBox::clicked, this, &SectionBox::apply);
        connect(place_, &QSlider::valueChanged, this, &SectionBox::apply);
    }

private:
    static constexpr int sliderSteps = 1000;

    void apply() {
        if (!session_.isOpen()) {
            return;
        }
        const int axis = axis_->currentIndex() - 1;
        const Box bounds = axis >= 0 ? session_.editor().stage().shownBounds() : Box();
        std::optional<SectionPlane> section;
        if (!bounds.isEmpty()) {
            const float fraction = static_cast<float>(place_->value()) / sliderSteps;
            section = SectionPlane{axis, std::lerp(bounds.min()[axis], bounds.max()[axis], fraction),
                                   flipped_->isChecked()};
        }
        place_->setEnabled(axis >= 0);
        flipped_->setEnabled(axis >= 0);
        offset_->setText(section ? QString::number(section->offset, 'f', 1) : "");
        session_.changeView([&](ViewSettings& view) { view.section = section; });
    }

    Session& session_;
    QComboBox* axis_ =
        described(new QComboBox, tr("Section axis"), tr("Cut the level open across this axis"));
    QCheckBox* flipped_ = described(new QCheckBox(tr("Flip")), tr("Flip section"), tr("Keep the other side"));
    QSlider* place_ = described(new QSlider(Qt::Horizontal), tr("Section position"),
                                tr("The position of the section plane"));
    QLabel* offset_ = plainLabel();
};

} // namespace

QWidget* makeDisplayPanel(Session& session) {
    auto* content = new QWidget;
    auto* column = new QVBoxLayout(content);
    column->setSpacing(16);
    // First, so that it has the new level's layers before the others change the view.
    column->addWidget(new LayerBox(session));
    column->addWidget(new SectionBox(session));
    column->addWidget(new FaceStyleBox(session));
    column->addStretch();
    return scrolling(content);
}

} // namespace trestle::ui
