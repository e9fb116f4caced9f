#pragma once

#include "ui/session.h"

#include <QWidget>

namespace trestle::ui {

/// Shows one property of any number of objects, and edits it if it can be set.
struct PropertyEditor {
    QWidget* widget = nullptr;
    /// Gets each object's value.
    std::function<void(const std::vector<Value>&)> show;
};

/// Sets the property, or the element of it that is named. Returns why it was refused, or nothing.
using SetElement = std::function<QString(const std::string& element, const Value& value)>;

PropertyEditor makePropertyEditor(Session& session, const Property& property, const SetElement& set);

/// "draw_distance" as "Draw distance".
QString propertyTitle(const Property& property);

} // namespace trestle::ui
