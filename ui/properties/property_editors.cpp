#include "ui/properties/property_editors.h"

#include "core/document/object_id.h"
#include "core/document/property_role.h"
#include "core/document/property_value.h"
#include "core/document/short_id.h"
#include "core/tools/gizmo.h"
#include "ui/look/icons.h"
#include "ui/look/theme.h"
#include "ui/panels/class_thumbnails.h"
#include "ui/properties/pairs_table.h"
#include "ui/properties/readable_value.h"
#include "ui/properties/swatch_grid.h"
#include "ui/properties/value_label.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/number_field.h"

#include <QComboBox>
#include <QHBoxLayout>
#include <QKeyEvent>
#include <QMenu>
#include <QRegularExpression>
#include <QToolButton>
#include <QWheelEvent>

namespace trestle::ui {
namespace {

/// The value that all have; empty if they differ.
template <typename Project = std::identity>
std::optional<Value> commonValue(const std::vector<Value>& values, Project project = {}) {
    const Value first = project(values.front());
    const bool alike =
        std::ranges::all_of(values, [&](const Value& value) { return Value(project(value)) == first; });
    return alike ? std::optional(first) : std::nullopt;
}

std::optional<QString> fieldText(const Session& session, const std::optional<Value>& value) {
    return value ? std::optional(readableText(session.document(), *value)) : std::nullopt;
}

QString helpOf(const Property& property) {
    return qtText(property.name + (property.unit.empty() ? "" : " (" + property.unit + ")") + ": " +
                  property.help);
}

NumberField* makeField(const Property& property, const SetElement& set, const std::string& element) {
    // As text, which holds a 32-bit integer and a float alike.
    return new NumberField((propertyTitle(property) + " " + qtText(element)).trimmed(), helpOf(property),
                           [set, element](double number) { return set(element, fmt::format("{}", number)); });
}

QHBoxLayout* tightRow(QWidget* holder) {
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    row->setSpacing(3);
    return row;
}

PropertyEditor numberEditor(Session& session, const Property& property, const SetElement& set) {
    NumberField* field = makeField(property, set, "");
    return {field, [&session, &property, field](const std::vector<Value>& values) {
                const std::optional<Value> common = commonValue(values);
                // It stands for "none", which the words below the field say.
                const bool isNone = property.describe && common && common->number() == -1.0;
                field->showValue(isNone ? QString() : fieldText(session, common));
            }};
}

PropertyEditor vectorEditor(Session& session, const Property& property, const SetElement& set) {
    auto* holder = new QWidget;
    QHBoxLayout* row = tightRow(holder);
    std::array<NumberField*, 3> fields{};
    for (int axis = 0; axis < 3; ++axis) {
        QLabel* letter = plainLabel(QString(QChar('X' + axis)));
        letter->setStyleSheet("color: " + qtColor(axisColors[axis]).darker(isDarkTheme() ? 100 : 150).name());
        row->addWidget(letter);
        row->addWidget(fields[axis] = makeField(property, set, std::string(1, "xyz"[axis])), 1);
    }
    return {holder, [&session, fields](const std::vector<Value>& values) {
                for (int axis = 0; axis < 3; ++axis) {
                    const auto component = [&](const Value& value) {
                        return value.isNull() ? Value() : Value(value.as<Vector3>()[axis]);
                    };
                    fields[axis]->showValue(fieldText(session, commonValue(values, component)));
                }
            }};
}

/// A matrix with its columns upright, or else pairs such as U and V.
PropertyEditor numbersEditor(Session& session, const Property& property, const SetElement& set) {
    auto* holder = new QWidget;
    auto* grid = new QGridLayout(holder);
    grid->setContentsMargins({});
    grid->setSpacing(3);
    return {holder, [&session, &property, set, grid](const std::vector<Value>& values) {
                const int count =
                    values.back().isNull() ? 0 : static_cast<int>(values.back().as<List>().size());
                for (int index = grid->count(); index < count; ++index) {
                    grid->addWidget(makeField(property, set, std::to_string(index)),
                                    count == 16 ? index % 4 : index / 2, count == 16 ? index / 4 : index % 2);
                }
                for (int index = 0; index < count; ++index) {
                    const auto entry = [&](const Value& value) {
                        return value.isNull() ? Value() : value.as<List>().at(index);
                    };
                    static_cast<NumberField*>(grid->itemAt(index)->widget())
                        ->showValue(fieldText(session, commonValue(values, entry)));
                }
            }};
}

/// Scrolling the panel must not edit the level.
class SteadyComboBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

PropertyEditor choiceEditor(Session& session, const Property& property, const SetElement& set) {
    auto* box = described(new SteadyComboBox, propertyTitle(property), helpOf(property));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::StrongFocus);
    const bool isFlag = property.type == PropertyType::Flag;
    for (const Choice& choice :
         isFlag ? std::vector<Choice>{{0, "false"}, {1, "true"}} : property.choices(session.document())) {
        box->addItem(choice.label.empty() ? QString::number(choice.value)
                                          : qtText(shortNameOfPath(choice.label, property.pathSeparator)),
                     qlonglong{choice.value});
        box->setItemData(box->count() - 1, plainToolTip(qtText(choice.label)), Qt::ToolTipRole);
    }
    for (const Kind& kind : session.document().kinds()) {
        if (kind.classKind && findRole(kind, PropertyRole::Class) == &property) {
            showClassThumbnails(box, session, *kind.classKind);
        }
    }
    QObject::connect(box, &QComboBox::activated, box,
                     [box, set] { set("", std::int64_t{box->currentData().toLongLong()}); });
    return {box, [&session, box](const std::vector<Value>& values) {
                const auto common = commonValue(values);
                const double number = !common                            ? -1
                                      : common->getIf<bool>() != nullptr ? double(common->as<bool>())
                                                                         : common->number().value_or(-1);
                box->setPlaceholderText(fieldText(session, common).value_or(NumberField::tr("mixed")));
                box->setCurrentIndex(box->findData(static_cast<qlonglong>(number)));
            }};
}

/// The list is filled when it opens, because objects come and go.
class LinkBox : public SteadyComboBox {
public:
    std::function<void()> fill;

    void showPopup() override {
        fill();
        SteadyComboBox::showPopup();
    }

protected:
    // Each step through a closed list would be an edit.
    void keyPressEvent(QKeyEvent* event) override {
        event->key() == Qt::Key_Down || event->key() == Qt::Key_Space ? showPopup() : event->ignore();
    }
};

PropertyEditor linkEditor(Session& session, const Property& property, const SetElement& set) {
    auto* holder = new QWidget;
    auto* box = described(new LinkBox, propertyTitle(property), helpOf(property));
    box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    box->setFocusPolicy(Qt::StrongFocus);
    auto* follow = described(new QToolButton, NumberField::tr("Go to %1").arg(property.name.c_str()),
                             NumberField::tr("Select it"));
    follow->setIcon(icon("forward"));
    QHBoxLayout* row = tightRow(holder);
    row->addWidget(box, 1);
    row->addWidget(follow);
    const auto shown = std::make_shared<Handle>();
    box->fill = [&session, &property, box, shown] {
        box->clear();
        box->addItem(NumberField::tr("none"), QString());
        const Document& document = session.document();
        for (const Handle target : property.linkTargets(document)) {
            const std::string key = document.keyText(target);
            box->addItem(qtText(lastStep(key, kindOf(document, target).pathSeparator)),
                         qtText(idOf(document, target)));
        }
        box->model()->sort(0);
        box->setCurrentIndex(box->findData(qtText(idOf(document, *shown))));
    };
    QObject::connect(box, &QComboBox::activated, box,
                     [box, set] { set("", box->currentData().toString().toStdString()); });
    QObject::connect(follow, &QToolButton::clicked, box,
                     [&session, shown] { session.editor().reveal(*shown); });
    return {holder, [&session, box, follow, shown](const std::vector<Value>& values) {
                const std::optional<Value> common = commonValue(values);
                *shown = common && !common->isNull() ? common->as<Handle>() : Handle();
                follow->setEnabled(bool(*shown));
                box->setPlaceholderText(*shown   ? qtText(shortIdOf(session.document(), *shown))
                                        : common ? NumberField::tr("none")
                                                 : NumberField::tr("mixed"));
                box->setCurrentIndex(-1);
            }};
}

PropertyEditor bitsEditor(const Property& property, const SetElement& set) {
    auto* holder = new QWidget;
    NumberField* field = makeField(property, set, "");
    auto* button = described(new QToolButton, NumberField::tr("%1 bits").arg(propertyTitle(property)),
                             NumberField::tr("Set bits by name"));
    button->setIcon(icon("bits"));
    button->setPopupMode(QToolButton::InstantPopup);
    auto* menu = new QMenu(button);
    button->setMenu(menu);
    for (std::size_t bit = 0; bit < property.bitNames.size(); ++bit) {
        if (const std::string& name = property.bitNames[bit]; !name.empty()) {
            QAction* toggle = menu->addAction(qtText(name), menu, [set, name](bool on) { set(name, on); });
            toggle->setCheckable(true);
            toggle->setData(static_cast<int>(bit));
        }
    }
    QHBoxLayout* row = tightRow(holder);
    row->addWidget(field, 1);
    row->addWidget(button);
    button->setVisible(!menu->isEmpty());
    return {holder, [field, menu, property](const std::vector<Value>& values) {
                const auto bitsOf = [](const Value& value) {
                    return static_cast<std::int64_t>(value.number().value_or(0));
                };
                field->showValue(commonValue(values)
                                     ? std::optional(qtText(fmt::format("0x{:X}", bitsOf(values.front()))))
                                     : std::nullopt);
                for (QAction* toggle : menu->actions()) {
                    toggle->setChecked(std::ranges::all_of(values, [&](const Value& value) {
                        return hasNamedBit(property, bitsOf(value), toggle->data().toInt());
                    }));
                }
            }};
}

PropertyEditor textEditor(Session& session, const Property& property, const SetElement& set) {
    auto* field = described(new QLineEdit, propertyTitle(property), helpOf(property));
    QObject::connect(field, &QLineEdit::editingFinished, field, [field, set] {
        if (field->isModified()) {
            field->setModified(false);
            set("", field->text().toStdString());
        }
    });
    return {field, [&session, field](const std::vector<Value>& values) {
                field->setText(fieldText(session, commonValue(values)).value_or(""));
                field->setPlaceholderText(commonValue(values) ? "" : NumberField::tr("mixed"));
                field->setCursorPosition(0);
            }};
}

PropertyEditor swatchEditor(const Property& property, const SetElement& set) {
    SwatchGrid::Chosen chosen;
    if (property.set) {
        chosen = [set](int slot, Color color) { set(std::to_string(slot), Colors{color}); };
    }
    auto* grid = described(new SwatchGrid(chosen), propertyTitle(property), helpOf(property));
    return {grid, [grid](const std::vector<Value>& values) { grid->showColors(values); }};
}

} // namespace

PropertyEditor makePropertyEditor(Session& session, const Property& property, const SetElement& set) {
    if (property.type == PropertyType::Swatches) {
        return swatchEditor(property, set);
    }
    if (!property.set) {
        auto* label = described(new ValueLabel(session, property), propertyTitle(property), helpOf(property));
        return {label, [label](const std::vector<Value>& values) { label->showValue(commonValue(values)); }};
    }
    switch (property.type) {
    case PropertyType::Flag:
        return choiceEditor(session, property, set);
    case PropertyType::Integer:
    case PropertyType::Number:
        return property.choices ? choiceEditor(session, property, set) : numberEditor(session, property, set);
    case PropertyType::Bits:
        return bitsEditor(property, set);
    case PropertyType::Vector:
        return vectorEditor(session, property, set);
    case PropertyType::Numbers:
        return numbersEditor(session, property, set);
    case PropertyType::Link:
        return property.linkTargets ? linkEditor(session, property, set) : textEditor(session, property, set);
    case PropertyType::Pairs:
        return property.pairs == PairsForm::Links   ? makeLinksTable(session, property, set)
               : property.pairs == PairsForm::Words ? makeWordsTable(property, set)
                                                    : makePairsTable(property, set);
    default:
        return textEditor(session, property, set);
    }
}

QString propertyTitle(const Property& property) {
    QString words = qtText(property.name).replace('_', ' ').replace("color", "colour");
    words.replace(QRegularExpression("^lod(\\d)"), "LOD \\1").replace(QRegularExpression("^uid$"), "UID");
    if (words.lastIndexOf(' ') == words.size() - 2) {
        words.back() = words.back().toUpper();
    }
    return words.left(1).toUpper() + words.mid(1);
}

} // namespace trestle::ui
