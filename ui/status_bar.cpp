#include "ui/status_bar.h"

#include "ui/settings.h"
#include "ui/viewport/level_overlays.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {

QStatusBar* makeStatusBar(Session& session, ViewportWidget& viewport) {
    auto* bar = new QStatusBar;
    QLabel* level = plainLabel();
    QLabel* selection = plainLabel();
    QLabel* occlusion = plainLabel();
    QLabel* triangles = plainLabel();
    level->setMinimumWidth(1);
    occlusion->setAccessibleName(Session::tr("Occlusion"));
    triangles->setAccessibleName(Session::tr("Triangles drawn"));
    bar->addWidget(level);
    for (QLabel* label : {selection, occlusion, triangles}) {
        label->setContentsMargins(8, 0, 8, 0);
        bar->addPermanentWidget(label);
    }
    QObject::connect(bar, &QStatusBar::messageChanged, bar, [bar] { bar->setStyleSheet({}); });
    QObject::connect(&session, &Session::announced, bar, [bar](const QString& text, bool isRefusal) {
        bar->showMessage(text, isRefusal ? 12000 : 6000);
        bar->setStyleSheet(isRefusal ? "QStatusBar { background: rgba(224, 80, 74, 110); }" : "");
    });
    const auto describe = [=, &session] {
        const bool isDemo =
            session.isOpen() && isSameFile(session.file().path.parent_path(), userFolder("demo"));
        level->setText(isDemo ? Session::tr("Synthetic demo, from no game: %1").arg(session.title())
                              : session.title());
        QStringList parts;
        if (session.hasSelection()) {
            parts << Session::tr("%1 selected")
                         .arg(qtText(describeObjects(session.document(), session.editor().selection())));
        }
        if (session.isOpen() && !session.editor().stage().hidden().empty()) {
            parts << Session::tr("%L1 hidden").arg(session.editor().stage().hidden().size());
        }
        selection->setText(parts.join(", "));
        triangles->setVisible(session.isOpen());
        occlusion->setVisible(session.isOpen() && session.editor().stage().settings.occlusionView);
    };
    for (const auto signal :
         {&Session::opened, &Session::edited, &Session::saved, &Session::selected, &Session::restaged}) {
        QObject::connect(&session, signal, bar, describe);
    }
    QObject::connect(&session, &Session::edited, bar, &QStatusBar::clearMessage);
    QObject::connect(&viewport, &ViewportWidget::drawn, bar, [=, &session](const render::FrameStats& stats) {
        occlusion->setText(describeOcclusion(session));
        triangles->setText(Session::tr("%L1 triangles").arg(stats.triangles));
    });
    return bar;
}

} // namespace trestle::ui
