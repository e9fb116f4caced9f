#include "formats/titanfall/document/kinds.h"

namespace trestle::titanfall {

Kind headerKind() {
    return mapKindList().descriptions[kind::tricoll];
}

Kind triangleKind() {
    return mapKindList().descriptions[kind::triangle];
}

Kind nodeKind() {
    return mapKindList().descriptions[kind::node];
}

Kind vertexKind() {
    return mapKindList().descriptions[kind::vertex];
}

Kind meshKind() {
    return mapKindList().descriptions[kind::mesh];
}

Kind brushKind() {
    return mapKindList().descriptions[kind::brush];
}

Kind propKind() {
    return mapKindList().descriptions[kind::prop];
}

Kind entityKind() {
    return mapKindList().descriptions[kind::entity];
}

Kind lumpKind() {
    return mapKindList().descriptions[kind::lump];
}

Property readOnly(std::string name, PropertyType type, std::string help, MapGetter get) {
    return makeProperty(std::move(name), type, std::move(help), get);
}

Property settable(Property property, MapSetter set) {
    property.set = setterFor<MapDocument>(set);
    return property;
}

} // namespace trestle::titanfall
