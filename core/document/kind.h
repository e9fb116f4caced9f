#pragma once

#include "core/document/detail/release_defaults.h"
#include "core/document/value.h"
#include "core/io/bytes.h"

#include <functional>
#include <limits>

namespace trestle {

class Document;
struct Image;

enum class PropertyType {
    Flag,     ///< bool
    Integer,  ///< int64
    Bits,     ///< int64, with Property::bitNames
    Number,   ///< float
    Vector,   ///< Vector3
    Text,     ///< string
    Link,     ///< Handle, or null
    Swatches, ///< Colors; a new value keeps the length
    Numbers,  ///< List of floats; a new value keeps the length
    Table,    ///< List or Record of anything; never set
    Pairs,    ///< List of Records of a "key" and a "value": properties that differ by object, as `name.KEY`
};

struct Choice {
    std::int64_t value = 0;
    std::string label;
};

/// Another way to store a named bit: all the bits of `set`, and none of `clear`.
struct BitPattern {
    int bit = 0;
    std::int64_t set = 0;
    std::int64_t clear = 0;

    constexpr bool matches(std::int64_t bits) const { return (bits & (set | clear)) == set; }
};

/// What a property means to comparisons and to the import of tables.
enum class PropertyRole {
    /// For documents written against release 0.1: one of the others, by the property's name.
    ByName,
    None,
    /// What the object is a placement of. Objects of two classes are never paired, and a new row names one.
    Class,
    /// A Vector that a new row must give. A part that moves reshapes its owner.
    Position,
    /// Repeats what the kind's earlier Vector properties say.
    Matrix,
    /// Of a class: follows from other objects, and so is not compared.
    PlacementCount,
    /// Some bits of another property, which is compared in its place.
    Field,
};

/// What the Pairs of a property are. Only keys can be added and removed.
enum class PairsForm {
    Keys,
    /// By offset, words of 32 bits as "0x0000001F". One can be set as an integer or a float too.
    Words,
    /// Each value is an ID, or "none".
    Links,
};

/// Describes a property and reaches it. The panels, search and command line are written against this.
struct Property {
    /// As scripts spell it: "draw_distance".
    std::string name;
    PropertyType type = PropertyType::Integer;
    /// One line.
    std::string help;
    /// Null where a damaged object has no such value.
    std::function<Value(const Document&, Handle)> get;
    /// Empty if read-only. Gets only a value of the right type and range that differs from get()'s.
    std::function<void(Document&, Handle, const Value&)> set;
    std::string unit;
    double minimum = std::numeric_limits<float>::lowest();
    double maximum = std::numeric_limits<float>::max();
    /// By bit number; an empty name stands for a bit that is not understood.
    std::vector<std::string> bitNames;
    /// If set, the only values that an Integer may take.
    std::function<std::vector<Choice>(const Document&)> choices;
    /// Long or slow to work out: `show` has it, and lists and searches leave it out.
    bool detail = false;
    /// They count where a bit is given by its name, and not by its number.
    std::vector<BitPattern> bitPatterns = {};
    /// If set, the only kind that a Link may be set to.
    std::optional<std::uint32_t> linkKind = {};
    PropertyRole role = PropertyRole::ByName;
    /// As in Kind, for the labels of `choices`.
    char pathSeparator = releasedPathSeparator;
    /// The heading that it stands under in the window; empty for the first, untitled group.
    std::string group = {};
    /// A field as the file stores it, which the window folds away.
    bool raw = false;
    /// If set, the value in words, such as "None" for -1, or a packed word as named fields.
    std::function<std::string(const Document&, Handle)> describe = {};
    PairsForm pairs = PairsForm::Keys;
    /// If set, all that a Link may be set to. They are found by their names too.
    std::function<std::vector<Handle>(const Document&)> linkTargets = {};
};

/// What the window asks for before it adds an object.
struct NewField {
    /// As `add` spells it.
    std::string name;
    std::string help;
    /// Text to start with.
    std::string proposal = {};
    std::vector<std::string> suggestions = {};
    /// It is X,Y,Z, and comes from a click.
    bool isPosition = false;
};

/// A sort of object: ties, tie classes, TriColl headers.
struct Kind {
    /// The first half of an ID: "tie".
    std::string name;
    /// In the plural: "Ties".
    std::string title;
    std::vector<Property> properties;
    /// Set for a part, such as a vertex, whose ID is "OWNER/KEY/name/NUMBER".
    std::optional<std::uint32_t> ownerKind;
    /// Set if each object is a placement of a class, which is then its Document::parent().
    std::optional<std::uint32_t> classKind;
    bool transformable = false;
    /// Can be duplicated, packed, inserted and deleted.
    bool copyable = false;
    /// Can be deleted, though it is not copyable.
    bool deletable = false;
    /// A part that a click selects in its owner's place, such as a collision face.
    bool selectable = false;
    /// A record of the file, such as a lump, and no thing in the world: shown as a table.
    bool tabular = false;
    /// A file in an archive: Document::pack() gives its bytes as they are, and an Insert replaces them.
    bool rawPayload = false;
    /// The property by which two files' objects are paired, where its value is unique. "id" stands for the
    /// ID itself; with none, they are paired by content.
    std::string identity;
    /// A Place on one of its objects adds a part to it.
    bool takesParts = false;
    /// Where keys are paths, the last step is a short name for the object. 0 if they are not.
    char pathSeparator = releasedPathSeparator;
    /// Document::innerParts() gives a tree for each object.
    bool hasInnerTree = false;
    /// The property whose value an object keeps when others are added or deleted, such as "uid". Users' names
    /// are stored under it; if it is empty, under the key.
    std::string lastingKey = {};
    /// Set if one can be made from nothing: what an Insert takes, from names with text. Throws an Error for a
    /// field that is missing, unknown or wrong.
    std::function<Bytes(const Document&, const Record&)> packNew = {};
    /// Set with packNew.
    std::function<std::vector<NewField>(const Document&)> newFields = {};
    /// What the window says after an edit of one, such as that only collision changes.
    std::string editNote = {};
    /// Its faces can be turned over by Document::flipEdits().
    bool flippable = false;
    /// A part that can lie where others do: see Document::coincidentParts().
    bool meetsOtherParts = false;
    /// A class that Document::copyEdits() takes, though it cannot be duplicated.
    bool copiesToOtherLevels = false;
    /// Tabular, but shown in the texture browser and not among the file's records. Its first Table
    /// lists the classes or objects that use it.
    bool isTexture = false;
    /// Set if a picture can take the place of Document::picture(): what an Insert over the object takes.
    std::function<Bytes(const Document&, Handle, const Image&)> packPicture = {};

    /// Document::parent() gives another of this kind, and a copy takes all that lies below it along.
    bool nests = false;
    /// A curved part that a click inspects, and that can be selected, set and deleted with others.
    bool isPatch = false;
    /// If set, what has changed in an object between two snapshots, in the place of its properties' names.
    std::function<std::vector<std::string>(const Document& older, const Document& newer, Handle)>
        describeChange = {};
    /// Listing its objects takes long the first time, so the window shows the level first.
    bool slowToList = false;

    bool canBeDeleted() const { return copyable || deletable; }

    const Property* findProperty(std::string_view propertyName) const;
    /// Throws an Error that lists the properties if there is none of that name.
    const Property& property(std::string_view propertyName) const;
};

/// The same property, left out of lists and searches.
Property asDetail(Property property);
Property withRole(PropertyRole role, Property property);
Property inGroup(std::string group, Property property);
Property asRaw(Property property);
/// The same kinds, whose keys and choices are paths with this separator.
std::vector<Kind> withPathSeparator(char separator, std::vector<Kind> kinds);

/// Adapts a getter that is written for one game's document.
template <typename GameDocument, typename Get>
auto getterFor(Get get) {
    return [get](const Document& document, Handle object) -> Value {
        return get(static_cast<const GameDocument&>(document), object);
    };
}

template <typename GameDocument, typename Set>
auto setterFor(Set set) {
    return [set](Document& document, Handle object, const Value& value) {
        set(static_cast<GameDocument&>(document), object, value);
    };
}

} // namespace trestle
