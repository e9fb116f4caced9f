#include "ui/viewport/view_bar.h"

#include "ui/widgets/labels.h"

namespace trestle::ui {

ViewBar::ViewBar(Session& session, const ActionTable& actions)
    : session_(session), lod_(described(new QSlider(Qt::Horizontal), tr("LOD"),
                                        tr("Level of detail, or steps along a curved patch. Auto follows the "
                                           "game's rule, or the size on screen."))),
      morph_(described(new QSlider(Qt::Horizontal), tr("Morph"),
                       tr("How far the LOD has morphed into the next one"))),
      lodValue_(plainLabel()), morphValue_(plainLabel()) {
    setIconSize({18, 18});

    lod_->setPageStep(1);

    morph_->setRange(0, 100);
    morph_->setMinimumWidth(70);
    morph_->setMaximumWidth(120);
    addSlider(tr("LOD"), lod_, lodValue_, tr("auto"));
    addSlider(tr("Morph"), morph_, morphValue_, tr("auto"));
    forLods_ << addSeparator();
    for (const char* id : {"view.game", "view.occlusion", "view.tint", "view.rings", "view.freeze",
                           "view.wireframe", "view.guides", "view.frame"}) {
        addAction(actions.action(id));
    }
    connect(lod_, &QSlider::valueChanged, this, [this](int lod) {
        session_.changeView([&](ViewSettings& view) {
            (hasPatches(session_) ? view.steps : view.lod) =
                lod == lod_->minimum() ? std::nullopt : std::optional(lod);
        });
    });
    connect(morph_, &QSlider::valueChanged, this, [this](int percent) {
        session_.changeView([&](ViewSettings& view) {
            view.morph = static_cast<float>(percent) / 100;
            // In auto the slider would do nothing.
            if (hasPatches(session_)) {
                view.steps = session_.editor().stage().scene().builtSteps;
            } else {
                view.lod = view.lod.value_or(0);
            }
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
        part->setVisible(hasLods(session_) || hasPatches(session_));
    }
    if (!session_.isOpen()) {
        return;
    }
    const ViewSettings& view = session_.editor().stage().settings;
    const QSignalBlocker quietLod(lod_);
    const QSignalBlocker quietMorph(morph_);
    const bool patches = hasPatches(session_);
    const std::optional<int> fixed = patches ? view.steps : view.lod;
    lod_->setRange(patches ? 0 : -1, patches ? stepLimit : 2);
    lod_->setFixedWidth(patches ? 140 : 96);
    lod_->setValue(fixed.value_or(lod_->minimum()));
    morph_->setValue(qRound(view.morph * 100));
    lodValue_->setText(fixed ? QString::number(*fixed) : tr("auto"));
    morphValue_->setText(fixed ? QString::number(view.morph, 'f', 2) : tr("auto"));
}

bool hasLods(const Session& session) {
    return session.isOpen() && std::ranges::any_of(session.document().kinds(), [](const Kind& kind) {
               return kind.classKind.has_value();
           });
}

bool hasPatches(const Session& session) {
    return session.isOpen() && session.editor().stage().scene().builtSteps > 0;
}

} // namespace trestle::ui
