#include "formats/exchange/table_import.h"

#include "core/base/text.h"
#include "core/document/detail/save_limits.h"
#include "core/document/object_id.h"
#include "core/document/property_role.h"
#include "core/document/property_value.h"
#include "core/io/text_file.h"
#include "formats/exchange/csv_reader.h"

#include <map>

namespace trestle::exchange {
namespace {

using TableRow = CsvTable::Row;

/// The columns that give a property: the whole of it, or elements such as the "x" of "position.x".
struct PropertyColumns {
    const Property* property = nullptr;
    std::vector<std::pair<std::size_t, std::string>> columns;
};

template <typename Work>
void namingPlace(const std::string& place, Work work) {
    try {
        work();
    } catch (const Error& error) {
        throw error.within(place);
    }
}

std::string rowPlace(const TableRow& row) {
    return fmt::format("row {}", row.number);
}

bool holdsNumber(const Property& property, std::string_view element) {
    return property.type == PropertyType::Integer || property.type == PropertyType::Number ||
           property.type == PropertyType::Bits ||
           (!element.empty() && property.type != PropertyType::Swatches);
}

/// A column of the user's own, such as "remarks", and not a property that is misspelt.
bool isForeignColumn(const Kind& kind, std::string name) {
    std::ranges::sort(name);
    return name.find('.') == std::string::npos &&
           std::ranges::none_of(kind.properties, [&](const Property& property) {
               std::string letters = property.name;
               std::ranges::sort(letters);
               std::string unshared;
               std::ranges::set_symmetric_difference(name, letters, std::back_inserter(unshared));
               return unshared.size() <= 2;
           });
}

Handle findInAnyCase(const Document& document, const std::string& id) {
    try {
        return findObject(document, id);
    } catch (const Error&) {
        return findObject(document, lowerCase(id));
    }
}

/// Compares each cell with the level as it was, so that a value which only follows from another row's
/// edit is not set back. Tries each edit on a copy, so that a refusal can name its row.
class TableReader {
public:
    TableReader(const Document& document, CsvTable table, BakedCollision collision)
        : document_(document), working_(document.clone()), collision_(collision), table_(std::move(table)),
          numbers_(table_.separator) {}

    TableImport read() {
        const std::vector<Handle> objects = findObjects();
        const auto named = std::ranges::find_if(objects, [](Handle object) { return bool(object); });
        std::uint32_t kind = named != objects.end() ? named->kind : kindByColumns();
        learnNumbers(kind);
        std::map<Handle, const TableRow*> seen;
        for (std::size_t index = 0; index < objects.size(); ++index) {
            const TableRow& row = table_.rows[index];
            kind = objects[index] ? objects[index].kind : kind;
            const std::vector<PropertyColumns>& properties = propertiesOf(kind);
            namingPlace(rowPlace(row), [&] {
                if (!objects[index]) {
                    addObject(row, kind, properties);
                } else if (const auto earlier = seen.try_emplace(objects[index], &row); earlier.second) {
                    changeObject(row, objects[index], properties);
                } else if (earlier.first->second->cells != row.cells) {
                    fail("{} has different values in row {}; leave the id empty to add an object",
                         row.cells[table_.idColumn], earlier.first->second->number);
                }
            });
        }
        result_.rows = table_.rows.size();
        for (const auto& [remark, rows] : remarks_) {
            result_.warnings.push_back(
                fmt::format("row {}{}: {}", rows.front(),
                            rows.size() > 1 ? fmt::format(" and {} more", rows.size() - 1) : "", remark));
        }
        return std::move(result_);
    }

private:
    std::vector<Handle> findObjects() const {
        std::vector<Handle> objects;
        for (const TableRow& row : table_.rows) {
            const std::string& id = row.cells[table_.idColumn];
            namingPlace(rowPlace(row),
                        [&] { objects.push_back(id.empty() ? Handle() : findInAnyCase(document_, id)); });
        }
        return objects;
    }

    /// For a table in which no row has an id: the kind that has most of its columns, and the rows' class.
    std::uint32_t kindByColumns() const {
        const std::vector<std::string>& names = table_.header.cells;
        const auto fitness = [&](const Kind& kind) {
            const Property* classProperty = findRole(kind, PropertyRole::Class);
            const auto classColumn =
                classProperty != nullptr ? std::ranges::find(names, classProperty->name) : names.end();
            const bool hasClass =
                kind.classKind && classColumn != names.end() && !table_.rows.empty() &&
                document_.findByKey(*kind.classKind, table_.rows.front().cells[classColumn - names.begin()]);
            const auto known = std::ranges::count_if(names, [&](const std::string& name) {
                return kind.findProperty(name.substr(0, name.find('.'))) != nullptr;
            });
            return std::tuple(known, hasClass, kind.copyable);
        };
        return std::ranges::max_element(document_.kinds(), {}, fitness) - document_.kinds().begin();
    }

    /// In the kind's own order, so that the order of the columns makes no difference.
    const std::vector<PropertyColumns>& propertiesOf(std::uint32_t kind) {
        const auto [entry, isNew] = properties_.try_emplace(kind);
        if (!isNew) {
            return entry->second;
        }
        std::map<const Property*, PropertyColumns> found;
        namingPlace(rowPlace(table_.header), [&] {
            for (std::size_t column = 0; column < table_.header.cells.size(); ++column) {
                const std::string& name = table_.header.cells[column];
                if (column == table_.idColumn || name.empty()) {
                    continue;
                }
                if (isForeignColumn(document_.kinds()[kind], name)) {
                    remarks_[fmt::format("the column \"{}\" is not a property and was skipped",
                                         printable(name))]
                        .push_back(table_.header.number);
                } else {
                    const std::size_t dot = name.find('.');
                    const Property* property = &document_.kinds()[kind].property(name.substr(0, dot));
                    found[property].property = property;
                    found[property].columns.emplace_back(
                        column, dot == std::string::npos ? "" : name.substr(dot + 1));
                }
            }
        });
        if (found.empty()) {
            throw Error(
                rowPlace(table_.header), {},
                fmt::format("no column is a property of {}", withArticle(document_.kinds()[kind].name)));
        }
        for (auto& each : found) {
            entry->second.push_back(std::move(each.second));
        }
        return entry->second;
    }

    void learnNumbers(std::uint32_t kind) {
        for (const PropertyColumns& given : propertiesOf(kind)) {
            for (const auto& [column, element] : given.columns) {
                for (std::size_t row = 0; holdsNumber(*given.property, element) && row < table_.rows.size();
                     ++row) {
                    numbers_.learnFrom(table_.rows[row].cells[column]);
                }
            }
        }
    }

    /// The cell in the form that acceptValue() takes; nothing if it is empty or says what `current` does.
    std::optional<std::string> changedText(const std::string& cell, const Property& property,
                                           std::string_view element, const Value& current) const {
        const auto* vector = element.empty() ? nullptr : current.getIf<Vector3>();
        const std::string shown = vector != nullptr ? numberText((*vector)[findAxis(element)])
                                  : element.empty() ? valueText(document_, current)
                                                    : "";
        if (cell.empty() || cell == trimmed(shown)) {
            return std::nullopt;
        }
        if (!holdsNumber(property, element)) {
            return !property.set && lowerCase(cell) == lowerCase(shown) ? std::nullopt : std::optional(cell);
        }
        std::string text = numbers_.plain(cell);
        const std::optional<double> number = parseNumber(text);
        const bool isWhole = property.type == PropertyType::Integer || property.type == PropertyType::Bits;
        if (number && isWhole) {
            text = fmt::format("{}", *number);
        }
        const std::optional<double> old = parseNumber(shown);
        const bool same = number && old && (isWhole ? *number == *old : float(*number) == float(*old));
        return same ? std::nullopt : std::optional(text);
    }

    std::optional<Value> changedValue(const TableRow& row, const PropertyColumns& given,
                                      const Value& current) const {
        std::optional<Value> value;
        for (const auto& column : given.columns) {
            namingPlace(table_.header.cells[column.first], [&] {
                if (const auto text =
                        changedText(row.cells[column.first], *given.property, column.second, current)) {
                    value = given.property->set ? acceptValue(document_, *given.property, column.second,
                                                              value.value_or(current), *text)
                                                : Value(*text);
                }
            });
        }
        return value == current ? std::nullopt : value;
    }

    void changeObject(const TableRow& row, Handle object, const std::vector<PropertyColumns>& properties) {
        for (const PropertyColumns& given : properties) {
            const Property& property = *given.property;
            const std::optional<Value> value = changedValue(row, given, property.get(document_, object));
            if (value && property.set) {
                record(SetProperty{{object}, property.name, *value});
                holders_.erase(&property);
                if (withoutAdded_) {
                    withoutAdded_->apply(result_.edits.back(), BakedCollision::Stays);
                }
            } else if (value) {
                remarks_[property.name + " is read-only, and its cell was skipped"].push_back(row.number);
            }
        }
        requireSavable(object);
    }

    /// The edit that makes an object of the row's class.
    Edit firstEditOf(const TableRow& row, const Kind& kind, const std::vector<PropertyColumns>& properties) {
        const Property* classProperty = findRole(kind, PropertyRole::Class);
        if (!kind.copyable || classProperty == nullptr) {
            fail("the id is empty, but a table cannot add {}", withArticle(kind.name));
        }
        std::optional<std::string> wanted;
        Value position = Vector3(Vector3::Zero());
        for (const PropertyColumns& given : properties) {
            if (given.property == classProperty) {
                wanted = changedText(row.cells[given.columns.front().first], *classProperty, "", {});
            } else if (roleOf(*given.property) == PropertyRole::Position && given.property->set) {
                position = changedValue(row, given, position).value_or(position);
            }
        }
        if (!wanted) {
            fail("the id is empty, which adds {}, but the row gives no class", withArticle(kind.name));
        }
        if (const Handle placedClass =
                kind.classKind ? document_.findByKey(*kind.classKind, *wanted) : Handle()) {
            return Place{placedClass, position.as<Vector3>()};
        }
        if (const Handle model = holderOf(kind, *classProperty, *wanted)) {
            return Duplicate{{model}};
        }
        fail("this level has no {} class {}", kind.name, *wanted);
    }

    /// The first object with this value, but for those that the table adds.
    Handle holderOf(const Kind& kind, const Property& property, const std::string& text) {
        const auto [entry, isNew] = holders_.try_emplace(&property);
        if (isNew) {
            for (const Handle object : withoutAdded_->objects(&kind - document_.kinds().data())) {
                entry->second.try_emplace(valueText(*withoutAdded_, property.get(*withoutAdded_, object)),
                                          object);
            }
        }
        const auto found = entry->second.find(text);
        return found != entry->second.end() ? found->second : Handle();
    }

    /// An object at the origin would only be refused by the save, which cannot name the row.
    static void requirePosition(const TableRow& row, const std::vector<PropertyColumns>& properties,
                                const Document& draft, Handle object) {
        const Kind& kind = kindOf(draft, object);
        const Property* position = findRole(kind, PropertyRole::Position);
        const bool isGiven = std::ranges::any_of(properties, [&](const PropertyColumns& given) {
            return given.property == position && std::ranges::any_of(given.columns, [&](const auto& column) {
                       return !row.cells[column.first].empty();
                   });
        });
        if (position != nullptr && !isGiven &&
            position->get(draft, object) == Value(Vector3(Vector3::Zero()))) {
            fail("the id is empty, which adds {}, but the row gives no position", withArticle(kind.name));
        }
    }

    /// The row's object, packed. It is made without the other new ones, so that it costs and looks the same
    /// however many rows came before.
    Bytes draftOf(const TableRow& row, const Kind& kind, const std::vector<PropertyColumns>& properties) {
        if (!withoutAdded_) {
            withoutAdded_ = working_->clone();
        }
        std::unique_ptr<Document> draft = withoutAdded_->clone();
        const Handle object = draft->apply(firstEditOf(row, kind, properties), BakedCollision::Stays).front();
        for (const PropertyColumns& given : properties) {
            const Property& property = *given.property;
            const auto value =
                property.set ? changedValue(row, given, property.get(*draft, object)) : std::nullopt;
            if (!value) {
                continue;
            }
            try {
                std::unique_ptr<Document> next = draft->clone();
                next->apply(SetProperty{{object}, property.name, *value}, BakedCollision::Stays);
                draft = std::move(next);
            } catch (const Error& error) {
                // A row that was copied from another brings along the numbers that no two may share.
                if (property.type != PropertyType::Integer ||
                    !holderOf(kind, property, valueText(*draft, *value))) {
                    throw Error(property.name, {}, error.cause());
                }
            }
        }
        requirePosition(row, properties, *draft, object);
        return draft->pack(object);
    }

    /// Inserted whole, so that no edit names an object that does not exist yet.
    void addObject(const TableRow& row, std::uint32_t kindNumber,
                   const std::vector<PropertyColumns>& properties) {
        const Kind& kind = document_.kinds()[kindNumber];
        Insert insert{kindNumber, draftOf(row, kind, properties), {}};
        // By the handle that it would get, because a paste would get a new uid.
        const Handle object = working_->clone()->apply(insert, BakedCollision::Stays).front();
        insert.replaces = object;
        record(std::move(insert));
        for (const PropertyColumns& given : properties) {
            const Property& property = *given.property;
            if (property.type == PropertyType::Integer && property.set &&
                changedValue(row, given, property.get(*working_, object))) {
                remarks_[fmt::format("its {} is already in use, so the new {} was given an unused one",
                                     property.name, kind.name)]
                    .push_back(row.number);
            }
        }
        requireSavable(object);
    }

    void record(Edit edit) {
        working_->apply(edit, collision_);
        result_.edits.push_back(std::move(edit));
    }

    void requireSavable(Handle object) const {
        if (const auto* limits = dynamic_cast<const SaveLimits*>(working_.get())) {
            limits->requireSavable(object);
        }
    }

    const Document& document_;
    std::unique_ptr<Document> working_;
    /// As `working_`, but for the objects that the table adds. Made for the first of them.
    std::unique_ptr<Document> withoutAdded_;
    std::map<const Property*, std::map<std::string, Handle>> holders_;
    BakedCollision collision_;
    CsvTable table_;
    CsvNumbers numbers_;
    std::map<std::uint32_t, std::vector<PropertyColumns>> properties_;
    /// The rows to which each warning applies.
    std::map<std::string, std::vector<std::size_t>> remarks_;
    TableImport result_;
};

} // namespace

TableImport readTable(const Document& document, const Path& path) {
    return readTableFor(document, path, BakedCollision::Stays);
}

TableImport readTableFor(const Document& document, const Path& path, BakedCollision collision) {
    return namingFile(path, [&] {
        return TableReader(document, parseCsv(readTextFile(path, tableFileLimit)), collision).read();
    });
}

} // namespace trestle::exchange
