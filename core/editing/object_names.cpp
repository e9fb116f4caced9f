#include "core/editing/object_names.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/io/file.h"

#include <algorithm>

namespace trestle {
namespace {

/// Goes between the objects of one kind and the entries of a names file.
class NamedKindIndex {
public:
    NamedKindIndex(const Document& document, std::uint32_t kind)
        : document_(document), kind_(document.kinds()[kind]), objects_(document.objects(kind)),
          lastingKey_(kind_.findProperty(kind_.lastingKey)) {
        for (const Handle object : objects_) {
            byKey_.emplace(keyOf(object), object);
        }
    }

    StoredName describe(Handle object) const {
        StoredName stored;
        stored.kind = kind_.name;
        stored.key = keyOf(object);
        if (isNumberedByPlace() || byKey_.count(stored.key) > 1) {
            stored.position = positionOf(object);
        }
        if (stored.position) {
            stored.among = objects_.size();
        }
        return stored;
    }

    /// Null if no object without a name is surely the one.
    Handle find(const StoredName& stored, const NameMap& named) {
        const auto [first, end] = byKey_.equal_range(stored.key);
        const bool keyIsUnique = first != end && std::next(first) == end;
        const Handle keyed = keyIsUnique && !named.contains(first->second) ? first->second : Handle();
        if (!stored.position || (keyIsUnique && !isNumberedByPlace())) {
            return keyed;
        }
        const std::vector<Handle>& there = objectsAt(*stored.position);
        for (const Handle object : there) {
            if (!named.contains(object) && keyOf(object) == stored.key) {
                return object;
            }
        }
        // Another program has saved the level, and has renumbered the object or moved it.
        if (isNumberedByPlace() && there.size() == 1 && !named.contains(there.front())) {
            return there.front();
        }
        return stored.among == objects_.size() ? keyed : Handle();
    }

private:
    bool isNumberedByPlace() const { return lastingKey_ == nullptr && kind_.identity != "id"; }

    std::string keyOf(Handle object) const {
        return printable(lastingKey_ != nullptr ? valueText(document_, lastingKey_->get(document_, object))
                                                : document_.keyText(object));
    }

    std::optional<StoredName::Position> positionOf(Handle object) const {
        const std::optional<Affine> frame = document_.frame(object);
        if (!frame) {
            return std::nullopt;
        }
        const Vector3 origin = frame->translation();
        return storedPositionOf({origin.x(), origin.y(), origin.z()});
    }

    const std::vector<Handle>& objectsAt(const StoredName::Position& position) {
        if (byPosition_.empty()) {
            for (const Handle object : objects_) {
                byPosition_[positionOf(object)].push_back(object);
            }
        }
        return byPosition_[position];
    }

    const Document& document_;
    const Kind& kind_;
    std::vector<Handle> objects_;
    const Property* lastingKey_;
    std::multimap<std::string, Handle> byKey_;
    std::map<std::optional<StoredName::Position>, std::vector<Handle>> byPosition_;
};

/// An index is made only for a kind that has names.
class NamedKindIndexes {
public:
    explicit NamedKindIndexes(const Document& document) : document_(document) {}

    NamedKindIndex& of(std::uint32_t kind) { return made_.try_emplace(kind, document_, kind).first->second; }

    Handle find(const StoredName& stored, const NameMap& named) {
        const std::vector<Kind>& kinds = document_.kinds();
        const auto kind = std::ranges::find(kinds, stored.kind, &Kind::name);
        return kind != kinds.end() && canBeNamed(*kind) ? of(kind - kinds.begin()).find(stored, named)
                                                        : Handle();
    }

private:
    const Document& document_;
    std::map<std::uint32_t, NamedKindIndex> made_;
};

} // namespace

bool canBeNamed(const Kind& kind) {
    return !kind.ownerKind && !kind.tabular;
}

ObjectNames::ObjectNames(Snapshot saved, const Path& levelFile, std::optional<int> level)
    : saved_(std::move(saved)), path_(namesFileOf(levelFile)), level_(level) {}

void ObjectNames::set(std::span<const Handle> objects, std::string_view name) {
    name = trimmed(name);
    requireValidName(name);
    for (const Handle object : objects) {
        expect(canBeNamed(kindOf(*saved_, object)), "the object can be named");
        unstored_.insert(object);
        if (name.empty()) {
            names_.erase(object);
        } else {
            names_[object] = name;
        }
    }
}

std::vector<StoredName> ObjectNames::load() {
    std::vector<StoredName> entries = readNamesFile(path_);
    NamedKindIndexes indexes(*saved_);
    NameMap found;
    others_.clear();
    for (const StoredName& stored : entries) {
        const bool isOurs = stored.level == level_ && !stored.name.empty();
        if (const Handle object = isOurs ? indexes.find(stored, found) : Handle()) {
            found[object] = stored.name;
        } else {
            others_.push_back(stored);
        }
    }
    for (const Handle object : unstored_) {
        found.erase(object);
        found.insert(names_.extract(object));
    }
    names_ = std::move(found);
    return entries;
}

void ObjectNames::store() {
    const SaveLock lock(path_);
    write(load());
}

void ObjectNames::followSave(Snapshot saved, const Path& levelFile) {
    const Path target = namesFileOf(levelFile);
    std::optional<SaveLock> lock;
    std::exception_ptr failure;
    try {
        if (!names_.empty() || !others_.empty() || fileExists(target)) {
            lock.emplace(target);
        }
    } catch (const Error&) {
        failure = std::current_exception();
    }
    try {
        load();
    } catch (const Error&) {
        // Another target takes the names that are known.
        failure = target == path_ ? std::current_exception() : failure;
    }
    saved_ = std::move(saved);
    path_ = target;
    for (const auto& named : names_) {
        unstored_.insert(named.first);
    }
    if (failure) {
        std::rethrow_exception(failure);
    }
    write(readNamesFile(path_));
}

void ObjectNames::write(const std::vector<StoredName>& present) {
    NamedKindIndexes indexes(*saved_);
    std::vector<StoredName> entries;
    std::set<Handle> unsaved;
    for (const auto& [object, name] : names_) {
        if (!saved_->contains(object)) {
            unsaved.insert(object);
            continue;
        }
        StoredName& stored = entries.emplace_back(indexes.of(object.kind).describe(object));
        stored.level = level_;
        stored.name = name;
    }
    // Later, so that they do not take an object from an entry that is up to date.
    entries.insert(entries.end(), others_.begin(), others_.end());
    std::ranges::stable_sort(entries, {}, &StoredName::level);
    if (entries != present) {
        writeNamesFile(path_, entries);
    }
    unstored_ = std::move(unsaved);
}

} // namespace trestle
