#pragma once

#include "ui/services.h"
#include "ui/session.h"

namespace trestle::ui {

/// A window beside the main one, so that the viewport shows a replaced texture at once. There is one at most.
void showTextureBrowser(QWidget* parent, Session& session, const Services& services);

} // namespace trestle::ui
