#pragma once

#include "ui/services.h"
#include "ui/session.h"

// Brings a model or a table into the open level.
namespace trestle::ui {

/// By its name.
bool isImportable(const Services& services, const Path& path);

/// A new class is placed on what lies under `pixel` of the viewport, or else under its middle.
void importFile(QWidget* parent, Session& session, const Services& services, const Path& path,
                const std::optional<Vector2>& pixel = {});
void chooseAndImport(QWidget* parent, Session& session, const Services& services);

} // namespace trestle::ui
