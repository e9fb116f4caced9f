#pragma once

#include "core/tools/skipping.h"
#include "ui/session.h"

// Commands on the selection that say what they have skipped, or why they did nothing.
namespace trestle::ui {

struct Shortfall {
    /// Why nothing changed.
    QString unchanged = {};
    /// If set, why an object that has the ability is in none of the edits. It follows "Skipped 2 ties, ".
    QString leftOut = {};
};

/// Performs what `make` gives for the selected objects that have the ability. False if nothing changed.
bool performOnSelection(Session& session, const Ability& ability,
                        const std::function<Command(const std::vector<Handle>&)>& make,
                        const Shortfall& shortfall = {});
/// The same, for edits that are named "VERB 3 ties" after the objects in them.
void performOnSelection(Session& session, const Ability& ability, const QString& verb,
                        const std::vector<Edit>& edits, const Shortfall& shortfall);

/// For ActionTable::addWhere(): whether the open level's game has such a kind.
std::function<bool()> whereAnyKind(const Session& session, std::function<bool(const Kind&)> wanted);
/// The same, but also true while no level is open.
std::function<bool()> whereAble(const Session& session, const Ability& ability);
std::function<bool()> whereClasses(const Session& session);

} // namespace trestle::ui
