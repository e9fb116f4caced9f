#pragma once

#include "ui/actions/menus.h"

// Commands for levels whose collision is made of objects of its own. Each adds to the menu that is open.
namespace trestle::ui {

void addFlipAction(const Menus::Parts& parts);
void addFaceAndSeamSwitches(const Menus::Parts& parts);
/// From then on, an edit also shows the hidden collision that it touches.
void addShowCollisionSwitch(const Menus::Parts& parts);
void addFindHolesSwitch(const Menus::Parts& parts);

/// Whether a surface is selected while a layer of collision that can be deleted is hidden.
bool hidesCollisionOfSelection(const Session& session);
/// Shows that collision, and says that it is what can be deleted.
void offerCollisionInstead(Session& session);

} // namespace trestle::ui
