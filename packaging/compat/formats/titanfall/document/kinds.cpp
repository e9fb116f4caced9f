#include "formats/titanfall/document/kinds.h"

namespace trestle::titanfall {

Kind headerKind() {
    return mapKinds().descriptions[kind::tricoll];
}

Kind triangleKind() {
    return mapKinds().descriptions[kind::triangle];
}

Kind nodeKind() {
    return mapKinds().descriptions[kind::node];
}

Kind vertexKind() {
    return mapKinds().descriptions[kind::vertex];
}

Kind meshKind() {
    return mapKinds().descriptions[kind::mesh];
}

Kind brushKind() {
    return mapKinds().descriptions[kind::brush];
}

Kind propKind() {
    return mapKinds().descriptions[kind::prop];
}

Kind entityKind() {
    return mapKinds().descriptions[kind::entity];
}

Kind lumpKind() {
    return mapKinds().descriptions[kind::lump];
}

Property readOnly(std::string name, PropertyType type, std::string help, MapGetter get) {
    return makeProperty(std::move(name), type, std::move(help), get);
}

Property settable(Property property, MapSetter set) {
    property.set = setterFor<MapDocument>(set);
    return property;
}

} // namespace trestle::titanfall
