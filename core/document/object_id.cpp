#include "core/document/object_id.h"

#include "core/base/text.h"
#include "core/document/short_id.h"

namespace trestle {
namespace {

/// Null if none answers to the name.
Handle onlyAnswering(const Document& document, const std::vector<Handle>& objects, std::string_view name) {
    Handle found;
    for (const Handle object : objects) {
        if (!pathAnswersTo(document.keyText(object), kindOf(document, object).pathSeparator, name)) {
            continue;
        }
        if (found) {
            fail("\"{}\" may mean {} or {}; give the full ID", name, idOf(document, found),
                 idOf(document, object));
        }
        found = object;
    }
    return found;
}

/// By its key, or else by its short name in any letter case.
Handle findNamed(const Document& document, std::uint32_t kind, std::string_view key) {
    const Handle found = document.findByKey(kind, key);
    return found ? found : onlyAnswering(document, document.objects(kind), key);
}

/// Reads "KEY/part/NUMBER"; null if `rest` has another form.
Handle findPart(const Document& document, std::uint32_t ownerKind, std::string_view rest) {
    for (std::uint32_t kind = 0; kind < document.kinds().size(); ++kind) {
        const std::string marker = "/" + document.kinds()[kind].name + "/";
        const std::size_t place = rest.rfind(marker);
        if (document.kinds()[kind].ownerKind != ownerKind || place == std::string_view::npos) {
            continue;
        }
        const Handle owner = findNamed(document, ownerKind, rest.substr(0, place));
        const auto number = parseInteger(rest.substr(place + marker.size()));
        if (owner && number && *number >= 0 && *number < document.partCount(owner, kind)) {
            return {kind, owner.key, static_cast<std::uint32_t>(*number)};
        }
        if (owner) {
            fail("there is no {}/{}: {} has {} of that kind, numbered from 0",
                 document.kinds()[ownerKind].name, rest, idOf(document, owner),
                 document.partCount(owner, kind));
        }
    }
    return {};
}

} // namespace

const Kind& kindOf(const Document& document, Handle object) {
    return document.kinds().at(object.kind);
}

Handle ownerOf(const Document& document, Handle object) {
    const auto ownerKind = object ? kindOf(document, object).ownerKind : std::nullopt;
    return ownerKind ? Handle{*ownerKind, object.key} : object;
}

bool isClassKind(const Document& document, std::uint32_t kind) {
    return std::ranges::any_of(document.kinds(),
                               [&](const Kind& placed) { return placed.classKind == kind; });
}

bool isOrLiesBelow(const Document& document, Handle object, std::span<const Handle> sorted) {
    constexpr int depthLimit = 256;
    for (int depth = 0; object && depth < depthLimit; ++depth, object = document.parent(object)) {
        if (std::ranges::binary_search(sorted, object)) {
            return true;
        }
    }
    return false;
}

std::string idOf(const Document& document, Handle object) {
    if (!document.contains(object)) {
        return {};
    }
    const Handle owner = ownerOf(document, object);
    const std::string ownerId = kindOf(document, owner).name + "/" + document.keyText(owner);
    return owner == object ? ownerId
                           : fmt::format("{}/{}/{}", ownerId, kindOf(document, object).name, object.part);
}

Handle findObject(const Document& document, std::string_view id) {
    const std::size_t slash = id.find('/');
    if (slash == std::string_view::npos) {
        fail("\"{}\" is not an ID; an ID looks like {}/0", id, document.kinds().front().name);
    }
    const std::uint32_t kind = findKind(document, id.substr(0, slash));
    if (const auto ownerKind = document.kinds()[kind].ownerKind) {
        fail("\"{}\" is not an ID; the ID of {} looks like {}/0/{}/0", id, withArticle(id.substr(0, slash)),
             document.kinds()[*ownerKind].name, id.substr(0, slash));
    }
    const std::string_view rest = id.substr(slash + 1);
    if (const Handle part = findPart(document, kind, rest)) {
        return part;
    }
    if (const Handle object = findNamed(document, kind, rest)) {
        return object;
    }
    const std::vector<Handle> all = document.objects(kind);
    if (all.empty()) {
        fail("there is no {}: the level has none of that kind", id);
    }
    fail("there is no {}: the level has {}, from {} to {}", id, all.size(), idOf(document, all.front()),
         idOf(document, all.back()));
}

Handle findAmong(const Document& document, const std::vector<Handle>& objects, std::string_view name) {
    const auto keyed = std::ranges::find_if(
        objects, [&](Handle object) { return document.findByKey(object.kind, name) == object; });
    const Handle found = keyed != objects.end() ? *keyed : onlyAnswering(document, objects, name);
    if (!found) {
        fail("\"{}\" is not the name of anything that it can be set to", printable(name));
    }
    return found;
}

std::vector<Handle> topmostOf(const Document& document, std::span<const Handle> objects) {
    std::vector<Handle> sorted(objects.begin(), objects.end());
    std::ranges::sort(sorted);
    std::vector<Handle> tops;
    std::ranges::copy_if(objects, std::back_inserter(tops), [&](Handle object) {
        return !kindOf(document, object).nests || !isOrLiesBelow(document, document.parent(object), sorted) ||
               isOrLiesBelow(document, document.parent(object), {&object, 1});
    });
    return tops;
}

std::uint32_t findKind(const Document& document, std::string_view name) {
    std::vector<std::string_view> names;
    for (const Kind& kind : document.kinds()) {
        if (kind.name == name) {
            return static_cast<std::uint32_t>(names.size());
        }
        names.push_back(kind.name);
    }
    fail("this level has no kind \"{}\"; it has {}", name, fmt::join(names, ", "));
}

std::vector<Handle> allOfKind(const Document& document, std::uint32_t kind) {
    const auto ownerKind = document.kinds()[kind].ownerKind;
    if (!ownerKind) {
        return document.objects(kind);
    }
    std::vector<Handle> parts;
    for (const Handle owner : document.objects(*ownerKind)) {
        for (std::uint32_t part = 0, count = document.partCount(owner, kind); part < count; ++part) {
            parts.push_back({kind, owner.key, part});
        }
    }
    return parts;
}

} // namespace trestle
