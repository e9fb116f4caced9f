#include "core/editing/resources.h"

#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_role.h"
#include "core/editing/command.h"

namespace trestle {

std::vector<Edit> editsToRemoveUnused(const Document& document) {
    EditDraft draft(document);
    for (const bool textures : {false, true}) {
        std::vector<Handle> unused;
        for (std::uint32_t number = 0; number < document.kinds().size(); ++number) {
            const Kind& kind = document.kinds()[number];
            const Property* uses = findRole(kind, PropertyRole::PlacementCount);
            if (uses != nullptr && kind.canBeDeleted() && kind.isTexture == textures) {
                std::ranges::copy_if(
                    draft.document().objects(number), std::back_inserter(unused),
                    [&](Handle object) { return uses->get(draft.document(), object) == Value(0); });
            }
        }
        if (!unused.empty()) {
            draft.add(Delete{unused});
        }
    }
    return draft.edits();
}

std::vector<Handle> usersOfTexture(const Document& document, Handle texture) {
    const std::vector<Property>& properties = kindOf(document, texture).properties;
    const Value listed =
        std::ranges::find(properties, PropertyType::Table, &Property::type)->get(document, texture);
    std::vector<Handle> users;
    for (const Value& user : listed.as<List>()) {
        users.push_back(user.as<Handle>());
    }
    return users;
}

Edit editToRepaint(const Document& document, Handle object, const Image& picture) {
    const Kind& kind = kindOf(document, object);
    if (!kind.packPicture) {
        fail("a picture can only replace a texture, and {} is not one", idOf(document, object));
    }
    return Insert{object.kind, kind.packPicture(document, object, picture), object};
}

bool isPictureNotPayload(const Path& source, const std::vector<std::string>& pictureExtensions) {
    return extensionOf(source) != ".tga" && std::ranges::count(pictureExtensions, extensionOf(source)) > 0;
}

} // namespace trestle
