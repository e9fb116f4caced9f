#include "ui/properties/value_label.h"

#include "core/document/property_value.h"
#include "core/document/short_id.h"
#include "ui/properties/property_editors.h"
#include "ui/properties/readable_value.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/text_table.h"

namespace trestle::ui {
namespace {

/// The first link in a row of a table, or null.
Handle firstLinkIn(const Value& value) {
    if (const auto* record = value.getIf<Record>()) {
        const auto link = std::ranges::find_if(
            *record, [](const Field& field) { return field.value.getIf<Handle>() != nullptr; });
        return link == record->end() ? Handle() : link->value.as<Handle>();
    }
    return value.getIf<Handle>() != nullptr ? value.as<Handle>() : Handle();
}

} // namespace

ValueLabel::ValueLabel(Session& session, const Property& property) : session_(session), property_(property) {
    setTextFormat(Qt::RichText);
    setWordWrap(true);
    // A long word must not widen the panel.
    setMinimumWidth(60);
    // Queued, because following a link replaces this label.
    connect(this, &QLabel::linkActivated, this, &ValueLabel::follow, Qt::QueuedConnection);
}

void ValueLabel::showValue(const std::optional<Value>& value) {
    constexpr std::size_t inlineLetters = 420;
    value_ = value.value_or(Value());
    links_.clear();
    const auto* list = value_.getIf<List>();
    if (!value) {
        setText("<i>" + tr("mixed") + "</i>");
    } else if (value_.isNull() || (list != nullptr && list->empty())) {
        setText("<i>" + tr("none") + "</i>");
    } else if (list != nullptr &&
               (list->size() > 40 || valueText(session_.document(), value_).size() > inlineLetters ||
                (list->front().getIf<Record>() != nullptr && list->front().as<Record>().size() > 3))) {
        setText("<a href=\"table\">" + tr("Table of %L1…").arg(list->size()) + "</a>");
    } else {
        setText(property_.type == PropertyType::Bits && value_.number()
                    ? markupOfBits(value_.as<std::int64_t>())
                    : markupOf(value_));
    }
    setTextInteractionFlags(text().contains("<a ") ? Qt::TextBrowserInteraction : Qt::TextSelectableByMouse);
}

QString ValueLabel::markupOf(const Value& value) {
    QStringList parts;
    if (const auto* link = value.getIf<Handle>(); link != nullptr && session_.document().contains(*link)) {
        links_.push_back(*link);
        return QString("<a href=\"%1\">").arg(links_.size() - 1) +
               qtText(shortIdOf(session_.document(), *link)).toHtmlEscaped() + "</a>";
    }
    if (const auto* list = value.getIf<List>()) {
        std::ranges::transform(*list, std::back_inserter(parts),
                               [this](const Value& item) { return markupOf(item); });
        return parts.join(list->empty() || list->front().number() ? ", " : "<br>");
    }
    if (const auto* record = value.getIf<Record>()) {
        for (const Field& field : *record) {
            parts << qtText(field.name).replace('_', ' ').toHtmlEscaped() + " " + markupOf(field.value);
        }
        return parts.join(", ");
    }
    return readableText(session_.document(), value).toHtmlEscaped();
}

QString ValueLabel::markupOfBits(std::int64_t bits) const {
    QStringList names{qtText(fmt::format("0x{:X}", bits))};
    for (const std::string& name : namesOfBits(property_, bits)) {
        names << qtText(name).toHtmlEscaped();
    }
    return names.join(", ");
}

void ValueLabel::follow(const QString& link) {
    if (link != "table") {
        if (link.toUInt() < links_.size()) {
            session_.editor().reveal(links_[link.toUInt()]);
        }
        return;
    }
    auto* dialog = new FormDialog(window(), propertyTitle(property_), QDialogButtonBox::Close);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    auto* table = new TextTable(propertyTitle(property_), qtText(property_.help));
    table->setContent(tableOfValue(session_.editor().stage().snapshot(), value_));
    connect(table, &TextTable::rowChosen, &session_, [&session = session_, rows = value_](std::size_t row) {
        session.editor().reveal(firstLinkIn(rows.as<List>()[row]));
    });
    connect(&session_, &Session::opened, dialog, &QDialog::close);
    dialog->form->addRow(table);
    dialog->resize(820, 420);
    dialog->show();
}

} // namespace trestle::ui
