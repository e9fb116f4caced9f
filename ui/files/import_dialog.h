#pragma once

#include "ui/services.h"
#include "ui/session.h"

namespace trestle::ui {

/// Shows what the level would make of a model, as the user changes the choices. Gives the import that was
/// accepted. A new class is placed at `spot`.
std::optional<Import> askHowToImport(QWidget* parent, const Session& session, const Services& services,
                                     const Path& path, const ImportOffer& offer, const Vector3& spot);

} // namespace trestle::ui
