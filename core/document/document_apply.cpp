#include "core/base/orientation.h"
#include "core/document/document.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"

#include <set>

namespace trestle {

/// The checks that every game's edits share.
struct Document::Applier {
    Document& document;
    std::vector<Handle> created;

    /// The objects without repeats, all of which exist and have the ability.
    std::vector<Handle> checked(const std::vector<Handle>& objects,
                                const std::function<bool(const Kind&)>& ability = {},
                                std::string_view action = {}) const {
        std::vector<Handle> distinct;
        const bool ascending = std::ranges::adjacent_find(objects, std::greater_equal()) == objects.end();
        std::set<Handle> seen;
        for (const Handle object : objects) {
            if (!document.contains(object)) {
                fail("the edit refers to an object that does not exist");
            }
            if (ability && !ability(kindOf(document, object))) {
                fail("{} cannot be {}", idOf(document, object), action);
            }
            if (ascending || seen.insert(object).second) {
                distinct.push_back(object);
            }
        }
        return distinct;
    }

    void operator()(const SetProperty& edit) {
        const std::size_t dot = edit.name.find('.');
        const std::string name = edit.name.substr(0, dot);
        const std::string element = dot == std::string::npos ? "" : edit.name.substr(dot + 1);
        for (const Handle object : checked(edit.objects)) {
            try {
                const Property& property = kindOf(document, object).property(name);
                if (!property.set) {
                    fail("this property is read-only");
                }
                const Value before = property.get(document, object);
                const Value after = acceptValue(document, property, element, before, edit.value);
                if (after != before) {
                    property.set(document, object, after);
                }
            } catch (const Error& error) {
                throw error.within(idOf(document, object) + " " + edit.name);
            }
        }
    }

    void operator()(const Transform& edit) {
        const std::vector<Handle> objects =
            checked(edit.objects, &Kind::transformable, "moved, rotated or scaled");
        if (!edit.change.matrix().cast<float>().allFinite()) {
            fail("the transform contains a value that is too large or not finite");
        }
        if (edit.change.linear().determinant() == 0) {
            fail("a scale of zero would flatten the object");
        }
        if (!objects.empty() && edit.change.matrix() != Eigen::Matrix4d::Identity()) {
            document.transform(objects, edit.change);
        }
    }

    void operator()(const Duplicate& edit) {
        for (const Handle object :
             topmostOf(document, checked(edit.objects, &Kind::copyable, "duplicated"))) {
            created.push_back(document.duplicate(object));
        }
        (*this)(Transform{created, translationBy(edit.offset)});
    }

    void operator()(const Delete& edit) {
        document.remove(checked(edit.objects, &Kind::canBeDeleted, "deleted"));
    }

    void operator()(const Place& edit) {
        if (!document.contains(edit.placedClass) || !(isClassKind(document, edit.placedClass.kind) ||
                                                      kindOf(document, edit.placedClass).takesParts)) {
            fail("only a class can be placed");
        }
        if (!edit.position.allFinite()) {
            fail("the position is not a finite number");
        }
        created.push_back(document.place(edit.placedClass, edit.position));
    }

    void operator()(const Insert& edit) {
        if (edit.kind >= document.kinds().size() || (edit.replaces && edit.replaces.kind != edit.kind)) {
            fail("the inserted object is of another kind");
        }
        const bool overwrites = document.contains(edit.replaces);
        const std::string place = overwrites ? "in place of " + idOf(document, edit.replaces)
                                             : "new " + document.kinds()[edit.kind].name;
        try {
            const Handle object = document.insert(edit.kind, edit.packed, edit.replaces);
            if (!overwrites && object) {
                created.push_back(object);
            }
        } catch (const Error& error) {
            throw error.within(place);
        }
    }

    void operator()(const Fix& edit) {
        if (!edit.object || document.contains(edit.object)) {
            document.fix(edit.rule, edit.object);
        }
    }

    void operator()(const KeepCollision& /*edit*/) {}
};

std::vector<Handle> Document::apply(const Edit& edit, BakedCollision collision) {
    beginEdit(collision);
    Applier applier{*this};
    std::visit(applier, edit);
    finishEdit();
    return std::move(applier.created);
}

} // namespace trestle
