#include "formats/totem/codec/material.h"

namespace trestle::totem {
namespace {

bool tracksEndExactly(Reader in) {
    try {
        for (const int keyBytes : {6, 12, 12, 8, 16, 16, 8, 8, 8, 8}) {
            in.take(2, "a track's mode");
            in.skipArray(keyBytes, "a track's keys");
        }
    } catch (const Error&) {
        return false;
    }
    return in.left() == sizeof(Id);
}

} // namespace

MaterialRecord readMaterial(ByteView payload, std::endian order) {
    Reader in(payload, "MATERIAL", order);
    MaterialRecord material;
    in(material);
    return material;
}

Bytes writeMaterial(const MaterialRecord& material, std::endian order) {
    Writer out(order);
    out(material);
    return out.finish();
}

MaterialAnim readMaterialAnim(ByteView payload, std::endian order) {
    Reader in(payload, "MATERIALANIM", order);
    in.take(5, "the length");
    const bool exact = tracksEndExactly(in);
    in.take(std::max<std::int64_t>(in.left() - 4, 0), "the tracks");
    return {in.next<Id>("the material"), exact};
}

} // namespace trestle::totem
