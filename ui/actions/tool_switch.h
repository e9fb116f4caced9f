#pragma once

#include "ui/actions/action_table.h"
#include "ui/session.h"

namespace trestle::ui {

/// The action "tool.NAME", which toggles one flag of the settings. Its icon is NAME, if there is one.
inline ActionSpec toolSwitch(Session& session, const QString& name, const QString& text, const QString& help,
                             const QString& key, bool ToolSettings::*flag) {
    return {
        "tool." + name,
        text,
        help,
        key,
        name,
        [&session, flag] { session.changeTools([&](ToolSettings& tools) { tools.*flag = !(tools.*flag); }); },
        [&session] { return session.isOpen(); },
        [&session, flag] { return session.tools().*flag; }};
}

} // namespace trestle::ui
