#include "core/document/short_id.h"

#include "core/base/text.h"
#include "core/document/object_id.h"

namespace trestle {

std::string_view shortName(std::string_view name) {
    const std::size_t lastStep = name.rfind('>');
    if (lastStep == std::string_view::npos || lastStep + 1 == name.size()) {
        return name;
    }
    name.remove_prefix(lastStep + 1);
    return name.substr(0, name.find('.', 1));
}

bool answersTo(std::string_view name, std::string_view typed) {
    const std::string whole = lowerCase(name);
    const std::string wanted = lowerCase(typed);
    return whole == wanted || whole.ends_with(">" + wanted) || shortName(whole) == wanted;
}

std::string shortIdOf(const Document& document, Handle object) {
    std::string id = idOf(document, object);
    if (!id.empty()) {
        const std::string key = document.keyText(ownerOf(document, object));
        id.replace(id.find('/') + 1, key.size(), shortName(key));
    }
    return id;
}

} // namespace trestle
