#pragma once

#include "ui/properties/property_editors.h"

#include <QFormLayout>
#include <QLabel>

namespace trestle::ui {

/// A heading and a row for each property that some objects share.
class PropertyForm : public QWidget {
    Q_OBJECT

public:
    explicit PropertyForm(Session& session);

    /// With no objects it hides.
    void setObjects(std::vector<Handle> objects);
    void refresh();

private:
    struct Row {
        const Property* property;
        /// None for a read-only value that is shown in words.
        PropertyEditor editor;
        /// For a property that has a describe().
        QLabel* words = nullptr;
    };

    std::vector<const Property*> sharedProperties() const;
    void rebuild(const std::vector<const Property*>& properties);
    void addRow(QFormLayout& form, const Property& property);
    void addRawRows(QFormLayout& form, const std::vector<const Property*>& properties);
    void showWords(const Row& row) const;
    QString set(const Property& property, const std::string& element, const Value& value);

    Session& session_;
    std::vector<Handle> objects_;
    std::vector<Row> rows_;
    /// As sharedProperties() gave them.
    std::vector<const Property*> properties_;
    bool showsRaw_ = false;
    QLabel* heading_;
    QWidget* body_ = nullptr;
};

} // namespace trestle::ui
