#include "ui/properties/property_form.h"

#include "core/document/object_id.h"
#include "ui/widgets/labels.h"

#include <set>

namespace trestle::ui {

PropertyForm::PropertyForm(Session& session) : session_(session), heading_(plainLabel()) {
    QFont bold = heading_->font();
    bold.setBold(true);
    heading_->setFont(bold);
    heading_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    heading_->setMinimumWidth(60);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->addWidget(heading_);
    hide();
}

void PropertyForm::setObjects(std::vector<Handle> objects) {
    objects_ = std::move(objects);
    const std::vector<const Property*> properties = sharedProperties();
    if (!std::ranges::equal(properties, rows_, {}, {}, &Row::property)) {
        rebuild(properties);
    }
    setVisible(!objects_.empty());
    refresh();
}

void PropertyForm::refresh() {
    // After an undo the selection follows a moment later.
    if (objects_.empty() ||
        !std::ranges::all_of(objects_, [&](Handle object) { return session_.document().contains(object); })) {
        return;
    }
    const Document& document = session_.document();
    heading_->setText(qtText(describeObjects(document, objects_)));
    for (const Row& row : rows_) {
        std::vector<Value> values;
        values.reserve(objects_.size());
        for (const Handle object : objects_) {
            auto value = session_.valueOf(object, kindOf(document, object).property(row.property->name));
            if (!value) {
                break;
            }
            values.push_back(std::move(*value));
        }
        if (values.size() == objects_.size()) {
            row.editor.show(values);
        }
    }
}

std::vector<const Property*> PropertyForm::sharedProperties() const {
    std::vector<const Property*> shared;
    if (objects_.empty()) {
        return shared;
    }
    std::set<const Kind*> kinds;
    for (const Handle object : objects_) {
        kinds.insert(&kindOf(session_.document(), object));
    }
    for (const Property& property : kindOf(session_.document(), objects_.back()).properties) {
        const auto has = [&](const Kind* kind) {
            const Property* same = kind->findProperty(property.name);
            return same != nullptr && same->type == property.type;
        };
        const bool suitsMany = !property.detail || (property.set && property.type == PropertyType::Swatches);
        if (std::ranges::all_of(kinds, has) && (objects_.size() == 1 || suitsMany)) {
            shared.push_back(&property);
        }
    }
    return shared;
}

void PropertyForm::rebuild(const std::vector<const Property*>& properties) {
    rows_.clear();
    if (body_ != nullptr) {
        // One of its fields may be what has led here.
        if (body_->isAncestorOf(window()->focusWidget())) {
            emit session_.focusReleased();
        }
        body_->hide();
        body_->deleteLater();
    }
    body_ = new QWidget;
    auto* form = new QFormLayout(body_);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    for (const Property* property : properties) {
        const auto setter = [this, property](const std::string& element, const Value& value) {
            return set(*property, element, value);
        };
        const Row& row = rows_.emplace_back(Row{property, makePropertyEditor(session_, *property, setter)});
        QLabel* label = plainLabel(propertyTitle(*property));
        label->setToolTip(plainToolTip(qtText(property->help)));
        label->setForegroundRole(QPalette::PlaceholderText);
        form->addRow(label, row.editor.widget);
    }
    layout()->addWidget(body_);
}

QString PropertyForm::set(const Property& property, const std::string& element, const Value& value) {
    if (std::ranges::count(rows_, &property, &Row::property) == 0) {
        return {};
    }
    const std::string name = element.empty() ? property.name : property.name + "." + element;
    QString refusal = session_.perform(
        tr("Set %1 of %2").arg(qtText(name), qtText(describeObjects(session_.document(), objects_))),
        {SetProperty{objects_, name, value}});
    refresh();
    return refusal;
}

} // namespace trestle::ui
