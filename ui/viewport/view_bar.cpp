#include "ui/viewport/view_bar.h"

#include "ui/widgets/labels.h"

namespace trestle::ui {

ViewBar::ViewBar(Session& session, const ActionTable& actions)
    : session_(session),
      lod_(described(new QSlider(Qt::Horizontal), tr("LOD"),
                     tr("Level of detail. Auto follows the game's rule for each placement."))),
      morph_(described(new QSlider(Qt::Horizontal), tr("Morph"),
                       tr("How far the LOD has morphed into the next one"))),
      lodValue_(plainLabel()), morphValue_(plainLabel()) {
    setIconSize({18, 18});
    lod_->setRange(-1, 2);
    lod_->setPageStep(1);

    lod_->setFixedWidth(96);
    morph_->setRange(0, 100);
    morph_->setMinimumWidth(70);
    morph_->setMaximumWidth(220);
    addSlider(tr("LOD"), lod_, lodValue_, tr("auto"));
    addSlider(tr("Morph"), morph_, morphValue_, tr("auto"));
    forLods_ << addSeparator();
    for (const char* id : {"view.game", "view.tint", "view.freeze", "view.wireframe", "view.frame"}) {
        addAction(actions.action(id));
    }
    connect(lod_, &QSlider::valueChanged, this, [this](int lod) {
        session_.changeView(
            [&](ViewSettings& view) { view.lod = lod < 0 ? std::nullopt : std::optional(lod); });
    });
    connect(morph_, &QSlider::valueChanged, this, [this](int percent) {
        session_.changeView([&](ViewSettings& view) {
            view.morph = static_cast<float>(percent) / 100;
            // In auto the slider would do nothing.
            view.lod = view.lod.value_or(0);
        });
    });
    connect(&session, &Session::opened, this, &ViewBar::refresh);
    connect(&session, &Session::restaged, this, &ViewBar::refresh);
}

void ViewBar::addSlider(const QString& name, QSlider* slider, QLabel* value, const QString& widestValue) {
    QLabel* label = plainLabel(name);
    label->setContentsMargins(8, 0, 6, 0);
    value->setContentsMargins(6, 0, 0, 0);
    value->setFixedWidth(value->fontMetrics().horizontalAdvance(widestValue) + 14);
    forLods_ << addWidget(label) << addWidget(slider) << addWidget(value);
}

void ViewBar::refresh() {
    for (QAction* part : forLods_) {
        part->setVisible(hasLods(session_));
    }
    if (!session_.isOpen()) {
        return;
    }
    const ViewSettings& view = session_.editor().stage().settings;
    const QSignalBlocker quietLod(lod_);
    const QSignalBlocker quietMorph(morph_);
    lod_->setValue(view.lod.value_or(-1));
    morph_->setValue(qRound(view.morph * 100));
    lodValue_->setText(view.lod ? QString::number(*view.lod) : tr("auto"));
    morphValue_->setText(view.lod ? QString::number(view.morph, 'f', 2) : tr("auto"));
}

bool hasLods(const Session& session) {
    return session.isOpen() &&
           std::ranges::any_of(session.editor().stage().scene().layers, &Layer::instanced);
}

} // namespace trestle::ui
