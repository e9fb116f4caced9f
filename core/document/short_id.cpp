#include "core/document/short_id.h"

#include "core/base/text.h"
#include "core/document/object_id.h"

namespace trestle {

std::string_view lastStep(std::string_view path, char separator) {
    const std::size_t place = separator != 0 ? path.rfind(separator) : std::string_view::npos;
    return place == std::string_view::npos ? path : path.substr(place + 1);
}

std::string_view shortNameOfPath(std::string_view name, char separator) {
    const std::string_view step = lastStep(name, separator);
    return step.empty() || step.size() == name.size() ? name : step.substr(0, step.find('.', 1));
}

bool pathAnswersTo(std::string_view name, char separator, std::string_view typed) {
    const std::string whole = lowerCase(name);
    const std::string wanted = lowerCase(typed);
    return whole == wanted || whole.ends_with(separator + wanted) ||
           shortNameOfPath(whole, separator) == wanted;
}

std::string_view shortName(std::string_view name) {
    return shortNameOfPath(name, releasedPathSeparator);
}

bool answersTo(std::string_view name, std::string_view typed) {
    return pathAnswersTo(name, releasedPathSeparator, typed);
}

std::string shortIdOf(const Document& document, Handle object) {
    std::string id = idOf(document, object);
    if (!id.empty()) {
        const Handle owner = ownerOf(document, object);
        const std::string key = document.keyText(owner);
        id.replace(id.find('/') + 1, key.size(), shortNameOfPath(key, kindOf(document, owner).pathSeparator));
    }
    return id;
}

} // namespace trestle
