#include "formats/titanfall/map/entity_table.h"

#include "core/base/text.h"

#include <unordered_map>

namespace trestle::titanfall {
namespace {

constexpr std::string_view guidLinkStart = "link_to_guid_";

bool bearsOnLinks(std::string_view key) {
    return key.starts_with("link_") || key == "target" || key == "targetname";
}

bool linksAlike(const Entity& first, const Entity& second) {
    return std::ranges::equal(first.pairs, second.pairs, [](const auto& one, const auto& other) {
        return one == other || (!bearsOnLinks(one.first) && !bearsOnLinks(other.first));
    });
}

} // namespace

EntityTable::EntityTable(std::vector<EntityPartition> partitions) {
    SharedTable<SharedRow> opened;
    for (std::size_t index = 0; index < partitions.size(); ++index) {
        EntityPartition& partition = partitions[index];
        const ByteView bytes = partition.text ? partition.text->view() : ByteView();
        EntityText read = readEntities(bytes);
        partition.isWhole = read.fault.empty();
        for (std::size_t place = 0; place < read.entities.size(); ++place) {
            const TextSpan span = read.spans[place];
            opened.append({std::make_shared<const Row>(
                Row{std::move(read.entities[place]), std::string(span.in(asText(bytes))), index, span})});
        }
    }
    rows_ = RecordTable(opened);
    partitions_ = std::make_shared<const std::vector<EntityPartition>>(std::move(partitions));
}

std::uint32_t EntityTable::numberOf(std::size_t key) const {
    return key < order().numbers.size() ? order().numbers[key] : count();
}

std::uint32_t EntityTable::put(std::optional<std::uint32_t> key, std::string text, std::size_t partition) {
    EntityText read = readEntities(asBytes(text));
    if (!read.fault.empty() || read.spans.size() != 1 || read.spans.front().in(text).size() != text.size()) {
        fail("the text is not one entity");
    }
    const std::uint32_t row = key.value_or(rows_.rowCount());
    if (row >= mostEntities) {
        fail("a map has a limit of {} entities", mostEntities);
    }
    const SharedRow* opened = rows_.asOpened(row);
    const bool keepsItsPlace = opened != nullptr && opened->shared->partition == partition;
    if (!keepsItsPlace && !partitions().at(partition).isWhole) {
        fail("the {} entities could only be partly read, so none can be added to them",
             partitions()[partition].name);
    }
    Row made{std::move(read.entities.front()), std::move(text), partition,
             keepsItsPlace ? opened->shared->span : std::nullopt};
    if (!exists(row) || (*this)[row].partition != partition) {
        forgetDerived();
    } else {
        if (!linksAlike((*this)[row].entity, made.entity)) {
            links_.reset();
        }
        if (brushModelOf((*this)[row].entity) || brushModelOf(made.entity)) {
            placements_.reset();
        }
    }
    while (rows_.rowCount() <= row) {
        rows_.setExists(rows_.add({}), false);
    }
    rows_.change(row).shared = std::make_shared<const Row>(std::move(made));
    rows_.setExists(row, true);
    return row;
}

void EntityTable::remove(std::uint32_t key) {
    rows_.setExists(key, false);
    forgetDerived();
}

const std::vector<EntityTable::Link>& EntityTable::links() const {
    return links_.get([this] {
        std::unordered_multimap<std::string_view, std::uint32_t> byName;
        std::unordered_map<std::string, std::uint32_t> byGuid;
        for (const std::uint32_t key : order().keys) {
            for (const auto& [name, value] : (*this)[key].entity.pairs) {
                if (name == "link_guid") {
                    byGuid.emplace(lowerCase(value), key);
                } else if (name == "targetname" && !value.empty()) {
                    byName.emplace(value, key);
                }
            }
        }
        std::vector<Link> found;
        for (const std::uint32_t key : order().keys) {
            for (std::size_t pair = 0; const auto& [name, value] : (*this)[key].entity.pairs) {
                if (name.starts_with(guidLinkStart) && !value.empty()) {
                    const auto to = byGuid.find(lowerCase(value));
                    found.push_back(
                        {key, to != byGuid.end() ? std::optional(to->second) : std::nullopt, pair});
                } else if (const auto to = name == "target" ? byName.find(value) : byName.end();
                           to != byName.end()) {
                    // Scripts can make a target, so one that is missing is no fault.
                    found.push_back({key, to->second, pair});
                }
                ++pair;
            }
        }
        return found;
    });
}

const std::map<std::uint32_t, Affine>& EntityTable::modelPlacements() const {
    return placements_.get([this] {
        std::map<std::uint32_t, Affine> placements;
        for (const std::uint32_t key : order().keys) {
            const Entity& entity = (*this)[key].entity;
            if (const std::int64_t model = brushModelOf(entity).value_or(0);
                model > 0 && model <= UINT32_MAX) {
                placements.emplace(model, entity.placement());
            }
        }
        return placements;
    });
}

std::optional<SharedBytes> EntityTable::editedText(std::size_t partition) const {
    std::vector<EntityReplacement> replacements;
    std::vector<std::string_view> added;
    for (std::size_t key = 0; key < rows_.rowCount(); ++key) {
        const Row* now = exists(key) && (*this)[key].partition == partition ? &(*this)[key] : nullptr;
        const SharedRow* opened = rows_.asOpened(key);
        if (opened == nullptr || opened->shared->partition != partition) {
            if (now != nullptr) {
                added.push_back(now->text);
            }
        } else if (now == nullptr || *now != *opened->shared) {
            replacements.push_back(
                {opened->shared->span.value_or(TextSpan()), now != nullptr ? now->text : std::string_view()});
        }
    }
    if (replacements.empty() && added.empty()) {
        return std::nullopt;
    }
    using namespace std::string_view_literals;
    const SharedBytes text = partitions()[partition].text.value_or(SharedBytes());
    const ByteView start =
        !text.empty() ? text.view() : asBytes(partition == 0 ? "\0"sv : "ENTITIES01\n\0"sv);
    return SharedBytes(splicedEntities(start, replacements, added));
}

const EntityTable::Order& EntityTable::order() const {
    return order_.get([this] {
        Order made{rows_.existingRows(), std::vector<std::uint32_t>(rows_.rowCount())};
        // What is new to a partition goes last in it.
        std::ranges::stable_sort(made.keys, {}, [this](std::uint32_t key) {
            return std::pair((*this)[key].partition, !(*this)[key].span);
        });
        for (std::uint32_t number = 0; number < made.keys.size(); ++number) {
            made.numbers[made.keys[number]] = number;
        }
        return made;
    });
}

void EntityTable::forgetDerived() {
    order_.reset();
    links_.reset();
    placements_.reset();
}

std::vector<EntityPartition> partitionsOf(const MapFiles& files, const Lumps& lumps) {
    std::vector<EntityPartition> partitions{{"bsp", lumps[lump::entities]}};
    for (const EntityFile& file : files.entityFiles) {
        partitions.push_back({file.partition, file.text});
    }
    return partitions;
}

std::optional<std::int64_t> brushModelOf(const Entity& entity) {
    const std::string_view model = entity.value("model");
    return model.starts_with('*') ? std::optional(parseInteger(model.substr(1)).value_or(-1)) : std::nullopt;
}

} // namespace trestle::titanfall
