#pragma once

#include "ui/actions/action_table.h"
#include "ui/session.h"

#include <QLabel>
#include <QSlider>
#include <QToolBar>

namespace trestle::ui {

/// The LOD and morph sliders and the view switches, below the viewport.
class ViewBar : public QToolBar {
    Q_OBJECT

public:
    ViewBar(Session& session, const ActionTable& actions);

private:
    void addSlider(const QString& name, QSlider* slider, QLabel* value, const QString& widestValue);
    void refresh();

    Session& session_;
    QSlider* lod_;
    QSlider* morph_;
    QLabel* lodValue_;
    QLabel* morphValue_;
    QList<QAction*> forLods_;
};

/// Whether the open level has placements with LODs.
bool hasLods(const Session& session);
bool hasPatches(const Session& session);

} // namespace trestle::ui
