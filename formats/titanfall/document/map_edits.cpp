#include "core/document/object_id.h"
#include "formats/titanfall/document/map_document.h"
#include "formats/titanfall/edit/fixes.h"
#include "formats/titanfall/edit/header_edits.h"
#include "formats/titanfall/edit/header_packing.h"

#include <set>

namespace trestle::titanfall {
namespace {

/// Runs `work`, and names the header in any Error that leaves it.
template <typename Work>
void namingHeader(const Document& document, std::uint32_t key, Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        throw error.within(idOf(document, handleOf(kind::tricoll, key)));
    }
}

} // namespace

void MapDocument::transform(std::span<const Handle> selection, const Eigen::Affine3d& change) {
    std::set<std::uint32_t> headers;
    std::map<std::uint32_t, std::map<std::uint32_t, Vector3d>> vertices;
    for (const Handle object : selection) {
        if (object.kind == kind::tricoll) {
            headers.insert(object.key);
        } else {
            vertices[object.key][object.part] = change * (state_.placementOf(object.key).cast<double>() *
                                                          data(object).vertex(object.part).cast<double>());
        }
    }
    for (const std::uint32_t key : headers) {
        namingHeader(*this, key, [&] { transformHeader(edit(), key, change); });
    }
    for (const auto& moved : vertices) {
        // A vertex that is selected with its header moves once.
        if (!headers.contains(moved.first)) {
            namingHeader(*this, moved.first, [&] { moveVertices(edit(), moved.first, moved.second); });
        }
    }
}

Handle MapDocument::duplicate(Handle object) {
    Handle copy{kind::tricoll};
    namingHeader(*this, object.key, [&] { copy.key = duplicateHeader(edit(), object.key); });
    return copy;
}

void MapDocument::remove(std::span<const Handle> selection) {
    std::vector<std::uint32_t> keys;
    std::ranges::transform(selection, std::back_inserter(keys), &Handle::key);
    removeHeaders(edit(), keys);
}

Bytes MapDocument::pack(Handle object) const {
    return object.kind == kind::tricoll ? packHeader(state_, state_.header(object.key))
                                        : Document::pack(object);
}

Handle MapDocument::insert(std::uint32_t ofKind, ByteView packed, Handle replaces) {
    if (ofKind != kind::tricoll) {
        return Document::insert(ofKind, packed, replaces);
    }
    const Handle header = handleOf(kind::tricoll, replaces ? replaces.key : state_.headers().size());
    insertHeader(edit(), header.key, packed);
    return header;
}

void MapDocument::fix(std::string_view rule, Handle object) {
    applyFix(edit(), rule, object);
}

} // namespace trestle::titanfall
