#pragma once

#include "core/objects/properties.h"
#include "core/objects/rule_fix.h"

namespace trestle {

using Keys = std::vector<std::uint32_t>;

/// Which objects of a kind there are, by Handle::key, and what their IDs call them.
struct KeyScheme {
    /// In the order in which a save writes them.
    std::function<Keys(AnyLevel)> all;
    /// Takes any key.
    std::function<bool(AnyLevel, std::uint32_t)> has;
    /// Those that differ in, or exist in only one of, two snapshots. Empty for a kind that never changes.
    std::function<Keys(AnyLevel, AnyLevel before)> changed;
    /// The KEY of an ID, and back to a key that need not exist. Without them it is the key as a number.
    std::function<std::string(AnyLevel, std::uint32_t)> text;
    std::function<std::optional<std::uint32_t>(AnyLevel, std::string_view)> find;
};

/// The keys below a count, or those of them for which `has` holds.
KeyScheme countedKeys(const std::function<std::size_t(AnyLevel)>& count,
                      const std::function<bool(AnyLevel, std::uint32_t)>& has = {});

/// A whole number below `count`.
std::optional<std::uint32_t> parseNumberBelow(std::string_view text, std::size_t count);

/// The rows of a RecordTable, or of a table with the same functions, which IDs number by their place.
template <typename TableOf>
KeyScheme rowKeys(TableOf table) {
    return {.all = [table](AnyLevel level) { return table(level).existingRows(); },
            .has = [table](AnyLevel level, std::uint32_t row) { return table(level).exists(row); },
            .changed =
                [table](AnyLevel level, AnyLevel before) {
                    const std::vector<std::size_t> rows = table(level).differences(table(before));
                    return Keys(rows.begin(), rows.end());
                },
            .text = [table](AnyLevel level,
                            std::uint32_t row) { return std::to_string(table(level).numberOf(row)); },
            .find =
                [table](AnyLevel level, std::string_view text) {
                    const std::optional<std::uint32_t> number = parseNumberBelow(text, table(level).count());
                    return number ? std::optional(table(level).rowAt(*number)) : std::nullopt;
                }};
}

/// One kind of object, with all that can be seen of it and done to it. Each function stands for Document's of
/// that name, and may be left out. The description's abilities follow from which are there.
struct ObjectKind {
    template <typename Result, typename... More>
    using Read = std::function<Result(AnyLevel, Handle, More...)>;
    using Objects = std::span<const Handle>;

    Kind description;
    /// For a kind that is not a part.
    KeyScheme keys;
    /// For a part: how many its owner has.
    Read<std::uint32_t> partCount;
    /// Other kinds depend on it, so its objects are brought back first and deleted last.
    bool isResource = false;

    Read<std::string> caption;
    Read<Handle> parent;
    Read<std::vector<Handle>> innerParts;
    Read<std::optional<Affine>> frame;

    /// For an object that exists. It is asked again when KeyScheme::changed names the object.
    Read<Node> sceneNode;
    Read<std::optional<Node>> classNode;
    Read<std::optional<Node>, int> curvedNode;
    Read<Handle, std::uint32_t> facePart;
    Read<Overlay, const OverlayOptions&> overlay;
    Read<std::vector<Grip>> grips;
    Read<std::shared_ptr<const Image>> picture;

    Read<Bytes> pack;
    std::function<Handle(LevelToChange, ByteView packed, Handle replaces)> insert;
    std::function<void(LevelToChange, Objects, const Eigen::Affine3d&)> transform;
    /// The kind whose `transform` gets this kind's objects with its own, because moving one moves the other.
    std::optional<std::uint32_t> transformedWith;
    std::function<Handle(LevelToChange, Handle)> duplicate;
    /// The last come first, so that the numbers of parts hold while they are removed one by one.
    std::function<void(LevelToChange, Objects)> remove;
    /// The kind whose `remove` gets this kind's objects with its own, because they are the same things.
    std::optional<std::uint32_t> removedWith;
    /// Of a class: adds a placement of it. Of any other object: adds a part to it.
    std::function<Handle(LevelToChange, Handle, const Vector3&)> place;
    std::vector<RuleFix<LevelToChange>> fixes;
};

/// For ObjectKind::transform and remove, from a function of one object.
template <typename Change>
auto forEachObject(Change change) {
    return [change](LevelToChange level, ObjectKind::Objects objects, const auto&... more) {
        for (const Handle object : objects) {
            change(level, object, more...);
        }
    };
}

/// A game's kinds. Handle::kind is a place in it.
struct KindList {
    explicit KindList(std::vector<ObjectKind> list);

    std::vector<ObjectKind> kinds;
    std::vector<Kind> descriptions;
    std::vector<RuleFix<LevelToChange>> fixes;
};

} // namespace trestle
