#pragma once

#include "ui/services.h"
#include "ui/session.h"

#include <QWidget>

// The panels that are only a view of the session. Each is in the file of its name.
namespace trestle::ui {

class Player;
class ViewportWidget;

QWidget* makeOutliner(Session& session);
QWidget* makePropertiesPanel(Session& session);
QWidget* makeNodeTree(Session& session);
QWidget* makeClassBrowser(Session& session, ViewportWidget& viewport);
QWidget* makeDisplayPanel(Session& session);
QWidget* makeProblemList(Session& session);
QWidget* makeHistoryPanel(Session& session);
QWidget* makeComparePanel(Session& session);
QWidget* makeProbePanel(Session& session);
QWidget* makeRecordTable(Session& session, const Services& services);
QWidget* makeOutputPanel(Player& player);

} // namespace trestle::ui
