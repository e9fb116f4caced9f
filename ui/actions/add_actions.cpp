#include "ui/actions/add_actions.h"

#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/adding.h"
#include "ui/properties/property_editors.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QComboBox>
#include <QLineEdit>

namespace trestle::ui {
namespace {

std::optional<std::uint32_t> addableKindAt(const Session& session, std::size_t slot) {
    for (std::uint32_t kind = 0; session.isOpen() && kind < session.document().kinds().size(); ++kind) {
        if (session.document().kinds()[kind].newFields && slot-- == 0) {
            return kind;
        }
    }
    return std::nullopt;
}

QString titleOfAdding(const Session& session, std::uint32_t kind) {
    QStringList words = qtText(session.document().kinds()[kind].name).split('-');
    for (QString& word : words) {
        word = word.left(1).toUpper() + word.mid(1);
    }
    return Menus::tr("Add %1").arg(words.join(' '));
}

/// A field that is named after the kind of the selection, such as the path of a new point, starts with that.
std::string proposalFor(const Session& session, const NewField& field, const Vector3& point) {
    if (field.isPosition) {
        return valueText(session.document(),
                         Vector3(((point * 100).array().round() / 100).matrix() + Vector3::Zero()));
    }
    const Handle owner =
        session.hasSelection() ? ownerOf(session.document(), session.editor().selection().back()) : Handle();
    return owner && kindOf(session.document(), owner).name == field.name ? session.document().keyText(owner)
                                                                         : field.proposal;
}

void askAndAdd(QWidget* parent, Session& session, std::uint32_t kind, const Vector3& point) {
    const QString title = titleOfAdding(session, kind);
    FormDialog dialog(parent, title);
    std::vector<std::pair<std::string, QComboBox*>> boxes;
    const std::vector<NewField> asked = session.document().kinds()[kind].newFields(session.document());
    for (const NewField& field : asked) {
        const QString name = propertyTitle({.name = field.name});
        QComboBox* box = described(new QComboBox, name, qtText(field.help));
        box->setEditable(true);
        box->setInsertPolicy(QComboBox::NoInsert);
        for (const std::string& suggestion : field.suggestions) {
            box->addItem(qtText(suggestion));
        }
        // With a current item, Enter would bring that item's text back.
        box->setCurrentIndex(-1);
        box->setCurrentText(qtText(proposalFor(session, field, point)));
        box->lineEdit()->setPlaceholderText(qtText(field.help));
        dialog.form->addRow(name, box);
        boxes.emplace_back(field.name, box);
    }
    QLabel* refusal = hintLabel({});
    dialog.form->addRow(refusal);
    dialog.setMinimumWidth(520);
    boxes.front().second->setFocus();
    boxes.front().second->lineEdit()->selectAll();
    // The click has answered the only question, unless that answer is refused.
    for (bool isAnswered = std::ranges::all_of(asked, &NewField::isPosition);
         isAnswered || dialog.exec() == QDialog::Accepted; isAnswered = false) {
        Record fields;
        for (const auto& [name, box] : boxes) {
            if (const QString text = box->currentText().trimmed(); !text.isEmpty()) {
                fields.push_back({name, text.toStdString()});
            }
        }
        refusal->setText(session.attempt([&] {
            session.editor().perform({title.toStdString(), {editToAdd(session.document(), kind, fields)}});
        }));
        if (refusal->text().isEmpty()) {
            return;
        }
    }
}

} // namespace

void addAddActions(const Menus::Parts& parts) {
    Session& session = parts.session;
    constexpr std::size_t addSlots = 8;
    for (std::size_t slot = 0; slot < addSlots; ++slot) {
        const auto add = [parts, slot](const Vector3& point) {
            // After the click, or the menu, is over.
            QTimer::singleShot(0, &parts.window, [parts, slot, point] {
                if (const std::optional<std::uint32_t> kind = addableKindAt(parts.session, slot)) {
                    askAndAdd(&parts.window, parts.session, *kind, point);
                }
            });
        };
        const QString id = QString("build.add%1").arg(slot + 1);
        parts.actions.addWhere([&session, slot] { return addableKindAt(session, slot).has_value(); },
                               {.id = id, .help = Menus::tr("Click where it goes"), .run = [parts, add] {
                                    parts.viewport.askForPoint(Menus::tr("Click where it goes"), add);
                                }});
        QAction* action = parts.actions.action(id);
        QObject::connect(&session, &Session::opened, action, [&session, action, slot] {
            if (const std::optional<std::uint32_t> kind = addableKindAt(session, slot)) {
                action->setText(withoutMnemonics(titleOfAdding(session, *kind)) + "…");
            }
        });
    }
}

} // namespace trestle::ui
