#include "ui/properties/property_form.h"

#include "core/document/object_id.h"
#include "ui/widgets/labels.h"

#include <QToolButton>

#include <set>

namespace trestle::ui {
namespace {

QFormLayout* tightForm(QWidget* holder) {
    auto* form = new QFormLayout(holder);
    form->setContentsMargins({});
    form->setVerticalSpacing(4);
    return form;
}

QLabel* groupHeading(const QString& text) {
    QLabel* heading = plainLabel(text);
    heading->setContentsMargins(4, 2, 4, 2);
    heading->setAutoFillBackground(true);
    heading->setBackgroundRole(QPalette::Button);
    return heading;
}

} // namespace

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
    if (properties != properties_) {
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
    const QString name = objects_.size() == 1 ? session_.nameOf(objects_.front()) : QString();
    const QString description = qtText(describeObjects(document, objects_));
    heading_->setText(name.isEmpty() ? description : name + " (" + description + ")");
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
        if (values.size() == objects_.size() && row.editor.show) {
            row.editor.show(values);
        }
        if (row.words != nullptr) {
            showWords(row);
        }
    }
}

void PropertyForm::showWords(const Row& row) const {
    const Snapshot level = session_.derived();
    if (!level) {
        return;
    }
    const auto wordsFor = [&](Handle object) {
        const Property& own = kindOf(*level, object).property(row.property->name);
        return own.describe ? own.describe(*level, object) : std::string();
    };
    const std::string first = wordsFor(objects_.front());
    const bool alike =
        std::ranges::all_of(objects_, [&](Handle object) { return wordsFor(object) == first; });
    row.words->setText(alike ? qtText(first) : tr("mixed"));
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
        const bool suitsMany = !property.detail || (property.set && property.type != PropertyType::Numbers);
        if (std::ranges::all_of(kinds, has) && (objects_.size() == 1 || suitsMany)) {
            shared.push_back(&property);
        }
    }
    return shared;
}

void PropertyForm::rebuild(const std::vector<const Property*>& properties) {
    rows_.clear();
    properties_ = properties;
    if (body_ != nullptr) {
        // One of its fields may be what has led here.
        if (body_->isAncestorOf(window()->focusWidget())) {
            emit session_.focusReleased();
        }
        body_->hide();
        body_->deleteLater();
    }
    body_ = new QWidget;
    QFormLayout* form = tightForm(body_);
    std::vector<std::string> groups{""};
    for (const Property* property : properties) {
        if (!property->raw && std::ranges::count(groups, property->group) == 0) {
            groups.push_back(property->group);
        }
    }
    for (const std::string& group : groups) {
        if (!group.empty()) {
            form->addRow(groupHeading(qtText(group)));
        }
        for (const Property* property : properties) {
            if (!property->raw && property->group == group) {
                addRow(*form, *property);
            }
        }
    }
    addRawRows(*form, properties);
    if (const std::string note =
            objects_.empty() ? "" : kindOf(session_.document(), objects_.back()).editNote;
        !note.empty()) {
        form->addRow(hintLabel(qtText(note)));
    }
    layout()->addWidget(body_);
}

void PropertyForm::addRow(QFormLayout& form, const Property& property) {
    Row& row = rows_.emplace_back(Row{&property});
    QLabel* label = plainLabel(propertyTitle(property));
    label->setToolTip(plainToolTip(qtText(property.help)));
    label->setForegroundRole(QPalette::PlaceholderText);
    if (property.describe) {
        row.words = described(plainLabel(), propertyTitle(property), qtText(property.help));
        row.words->setWordWrap(true);
        row.words->setMinimumWidth(60);
        row.words->setTextInteractionFlags(Qt::TextSelectableByMouse);
    }
    if (property.describe && !property.set) {
        form.addRow(label, row.words);
        return;
    }
    row.editor = makePropertyEditor(session_, property,
                                    [this, &property](const std::string& element, const Value& value) {
                                        return set(property, element, value);
                                    });
    if (property.type == PropertyType::Pairs && property.set) {
        delete label;
        form.addRow(row.editor.widget);
        return;
    }
    form.addRow(label, row.editor.widget);
    if (row.words != nullptr) {
        form.addRow(QString(), row.words);
    }
}

void PropertyForm::addRawRows(QFormLayout& form, const std::vector<const Property*>& properties) {
    if (std::ranges::none_of(properties, &Property::raw)) {
        return;
    }
    auto* fold = described(new QToolButton, tr("Raw fields"), tr("The fields as the file stores them"));
    fold->setText(fold->accessibleName());
    fold->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
    fold->setAutoRaise(true);
    fold->setIconSize({10, 10});
    form.addRow(fold);
    auto* folded = new QWidget;
    QFormLayout* rows = tightForm(folded);
    form.addRow(folded);
    for (const Property* property : properties) {
        if (property->raw) {
            addRow(*rows, *property);
        }
    }
    const auto unfold = [this, fold, folded](bool shown) {
        showsRaw_ = shown;
        fold->setArrowType(shown ? Qt::DownArrow : Qt::RightArrow);
        folded->setVisible(shown);
    };
    connect(fold, &QToolButton::clicked, &form, [this, unfold] { unfold(!showsRaw_); });
    unfold(showsRaw_);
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
