#pragma once

#include "ui/session.h"

#include <QLabel>

namespace trestle::ui {

/// A value that cannot be edited. Its links can be followed, and a long one opens as a table.
class ValueLabel : public QLabel {
    Q_OBJECT

public:
    ValueLabel(Session& session, const Property& property);

    /// Empty: the objects differ.
    void showValue(const std::optional<Value>& value);

private:
    QString markupOf(const Value& value);
    QString markupOfBits(std::int64_t bits) const;
    void follow(const QString& link);

    Session& session_;
    const Property& property_;
    Value value_;
    std::vector<Handle> links_;
};

} // namespace trestle::ui
