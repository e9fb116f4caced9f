#include "formats/ratchet/document/packed_pvars.h"

namespace trestle::ratchet {
namespace {

constexpr std::string_view wholeMobyTag = "Ratchet whole moby";

void appendMobyName(Bytes& bytes, const MobyName& name) {
    for (const std::int32_t number : {name.uid, name.classNumber, name.openedRow}) {
        append<std::int32_t>(bytes, number);
    }
}

MobyName readMobyName(PackedReader& reader) {
    return {reader.next<std::int32_t>("a uid"), reader.next<std::int32_t>("a class"),
            reader.next<std::int32_t>("a row")};
}

} // namespace

void appendPackedPvar(Bytes& bytes, const std::optional<PackedPvar>& packed) {
    append<std::uint8_t>(bytes, packed ? 1 : 0);
    if (!packed) {
        return;
    }
    const Pvar& pvar = packed->pvar;
    append<std::uint32_t>(bytes, packed->levelMark);
    appendSized(bytes, pvar.bytes);
    append<std::uint32_t>(bytes, pvar.links.size());
    for (std::size_t link = 0; link < pvar.links.size(); ++link) {
        append<std::int32_t>(bytes, pvar.links[link].offset);
        append<std::uint8_t>(bytes, packed->targets[link] ? 1 : 0);
        appendMobyName(bytes, packed->targets[link].value_or(MobyName()));
    }
    append<std::uint32_t>(bytes, pvar.pointers.size());
    for (const std::int32_t offset : pvar.pointers) {
        append<std::int32_t>(bytes, offset);
    }
    append<std::uint32_t>(bytes, pvar.shared.size());
    for (const Pvar::Shared& word : pvar.shared) {
        append<std::int32_t>(bytes, word.offset);
        append<std::int32_t>(bytes, word.target);
    }
}

std::optional<PackedPvar> readPackedPvar(PackedReader& reader) {
    if (reader.next<std::uint8_t>("whether it has a pvar") == 0) {
        return std::nullopt;
    }
    PackedPvar packed{.levelMark = reader.next<std::uint32_t>("its level")};
    Pvar& pvar = packed.pvar;
    append(pvar.bytes, reader.takeSized("the pvar"));
    const auto nextOffset = [&] {
        const auto offset = reader.next<std::int32_t>("an offset");
        ByteReader(pvar.bytes, "pvar").view(offset, 4, "a word");
        return offset;
    };
    for (auto count = reader.next<std::uint32_t>("the links"); count > 0; --count) {
        pvar.links.push_back({nextOffset()});
        const bool hasTarget = reader.next<std::uint8_t>("whether it is set") != 0;
        const MobyName target = readMobyName(reader);
        packed.targets.push_back(hasTarget ? std::optional(target) : std::nullopt);
    }
    for (auto count = reader.next<std::uint32_t>("the pointers"); count > 0; --count) {
        pvar.pointers.push_back(nextOffset());
    }
    for (auto count = reader.next<std::uint32_t>("the shared words"); count > 0; --count) {
        pvar.shared.push_back({nextOffset(), reader.next<std::int32_t>("a target")});
    }
    return packed;
}

Bytes packWholeMoby(const PackedMoby& moby) {
    Bytes bytes = startPacked(wholeMobyTag);
    append<std::uint8_t>(bytes, static_cast<std::uint8_t>(moby.game));
    append<std::uint32_t>(bytes, moby.levelMark);
    appendMobyName(bytes, moby.name);
    appendWordRecord(bytes, moby.record, mobyLayout(moby.game).size);
    appendPackedPvar(bytes, moby.pvar);
    return bytes;
}

bool isWholeMoby(ByteView packed) {
    return hasPackedTag(packed, wholeMobyTag);
}

PackedMoby unpackWholeMoby(ByteView packed) {
    PackedReader reader(packed, wholeMobyTag, "moby");
    PackedMoby moby{gameNumbered(reader.next<std::uint8_t>("the game")),
                    reader.next<std::uint32_t>("its level"), readMobyName(reader)};
    moby.record = readWordRecord<MobyInstance>(reader.take(mobyLayout(moby.game).size, "the record"));
    moby.pvar = readPackedPvar(reader);
    reader.requireEnd();
    return moby;
}

} // namespace trestle::ratchet
