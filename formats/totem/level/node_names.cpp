#include "formats/totem/level/node_names.h"

#include "core/base/text.h"

namespace trestle::totem {
namespace {

constexpr std::size_t longestNodeName = 200;

/// "DB:>X>", "DOME0" and ".T3DNODE".
std::array<std::string, 3> partsOfName(const std::string& name) {
    const std::size_t start = name.rfind('>') + 1;
    const std::size_t dot = name.rfind('.');
    const std::size_t end = dot != std::string::npos && dot > start ? dot : name.size();
    return {name.substr(0, start), name.substr(start, end - start), name.substr(end)};
}

/// The ids of its name and subtype, which open every instance data. Empty if there is none.
template <typename Record>
auto dataNameBytes(Record& record) {
    const auto data = record.surfaceData
                          ? std::span(record.surfaceData->head.data(), record.surfaceData->head.size())
                          : std::span(record.opaqueData);
    return data.first(record.dataType != 0 && data.size() >= 8 ? 8 : 0);
}

} // namespace

NodeNamer::NodeNamer(const LevelState& state) : state_(state), taken_{0} {
    for (const FileIndex node : state.catalog().nodes) {
        if (const auto bytes = dataNameBytes(state.node(node)); !bytes.empty()) {
            taken_.insert(loadUnchecked<Id>(bytes.data(), state.order()));
        }
    }
}

bool NodeNamer::isTaken(const std::string& name) const {
    const Id id = hashName(name);
    return taken_.contains(id) || state_.opened().names.byId.contains(id) || state_.opened().find(id) ||
           state_.asStored().find(id);
}

std::string NodeNamer::nameLike(const std::string& model) {
    auto [folder, stem, ending] = partsOfName(model);
    const std::size_t mark = stem.rfind('_');
    std::int64_t number = mark != std::string::npos ? parseInteger(stem.substr(mark + 1)).value_or(0) : 0;
    if (number > 0 && number < INT32_MAX) {
        stem.resize(mark);
    } else {
        number = 0;
    }
    std::string name;
    do {
        name = fmt::format("{}{}_{}{}", folder, stem, ++number, ending);
    } while (isTaken(name));
    taken_.insert(hashName(name));
    return name;
}

std::string NodeNamer::typedName(std::string_view typed, const std::string& model) const {
    std::string name(trimmed(typed));
    if (name.empty() || name.size() > longestNodeName || std::ranges::any_of(name, [](char letter) {
            return letter < ' ' || letter > '~' || letter == '"' || letter == '/';
        })) {
        fail("a name has 1 to {} ASCII characters, and no quote or slash", longestNodeName);
    }
    std::ranges::transform(name, name.begin(), [](char letter) {
        return letter >= 'a' && letter <= 'z' ? static_cast<char>(letter - 'a' + 'A') : letter;
    });
    if (name.find('>') == std::string::npos) {
        const auto [folder, stem, ending] = partsOfName(model);
        name = folder + name + (name.ends_with(ending) ? "" : ending);
    }
    if (name != model && isTaken(name)) {
        const std::string owner = state_.opened().nameOf(hashName(name));
        fail("the name {} is taken{}", name,
             owner == name ? "" : fmt::format(": it has the same hash as {}", owner));
    }
    return name;
}

void NodeNamer::use(const std::string& name, LevelState::NamedNode& node) {
    taken_.insert(hashName(name));
    if (!state_.asStored().names.byId.contains(hashName(name))) {
        node.names.push_back(name);
    }
}

void NodeNamer::nameData(const std::string& nodeName, NodeRecord& record, LevelState::NamedNode& node) {
    if (const auto bytes = dataNameBytes(record); !bytes.empty()) {
        const auto [folder, stem, ending] = partsOfName(nodeName);
        const std::string plain = folder + stem + "." + state_.opened().nameOf(record.dataType);
        const std::string name = isTaken(plain) ? nameLike(plain) : plain;
        use(name, node);
        store<Id>(bytes, 0, hashName(name), state_.order());
        store<Id>(bytes, 4, node.subtype, state_.order());
    }
    node.asset = readEditedAsset(nodeType, writeNode(record, state_.order()), state_.order());
}

LevelState::NamedNode NodeNamer::named(const std::string& name, NodeRecord record, const NodeEdits& edits) {
    const std::string label = partsOfName(name)[1];
    const auto known = state_.opened().names.byId.find(hashName(label));
    const bool hasLabel =
        label != name && (known == state_.opened().names.byId.end() || known->second == label);
    LevelState::NamedNode node{hashName(name), hashName(hasLabel ? label : name), {}, nullptr, edits};
    use(name, node);
    if (hasLabel) {
        use(label, node);
    }
    nameData(name, record, node);
    return node;
}

LevelState::NamedNode NodeNamer::withNewData(FileIndex file, NodeRecord record) {
    LevelState::NamedNode node = namedNodeOf(state_, file);
    nameData(state_.opened().keys[file], record, node);
    return node;
}

LevelState::NamedNode namedNodeOf(const LevelState& state, FileIndex file) {
    const OpenedArchive& opened = state.opened();
    const auto names = opened.addedNames.find(file);
    return {opened.archive.entries[file].name, opened.archive.entries[file].subtype,
            names != opened.addedNames.end() ? names->second : std::vector<std::string>(),
            state.catalog().assets[file], state.edits(file)};
}

} // namespace trestle::totem
