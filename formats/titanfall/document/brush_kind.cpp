#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "formats/titanfall/document/object_kinds.h"
#include "formats/titanfall/document/scene_nodes.h"
#include "formats/titanfall/edit/brush_edits.h"
#include "formats/titanfall/edit/brush_packing.h"

namespace trestle::titanfall {
namespace {

const MapBrush& brushAt(const MapDocument& map, Handle brush) {
    return map.state().brushes()[brush.key];
}

Value brushPlanes(const MapDocument& map, Handle brush) {
    const Brush& shape = brushAt(map, brush).stored.shape;
    List rows;
    for (const Eigen::Vector4f& plane : shape.planes) {
        rows.emplace_back(Record{{"normal", Vector3(plane.head<3>())},
                                 {"distance", plane.w()},
                                 {"cuts", rows.size() < shape.cuttingPlanes}});
    }
    return rows;
}

std::vector<Property> brushProperties() {
    using enum PropertyType;
    return {
        makeProperty(
            "centre", Vector, "Centre of its box, in its model's space; setting it moves the brush",
            [](const MapDocument& map, Handle brush) { return brushAt(map, brush).stored.shape.centre; },
            [](MapDocument& map, Handle brush, const Value& value) {
                setBrushCentre(map.edit(), brush.key, value.as<Vector3>());
            }),
        makeProperty(
            "extents", Vector, "Half the size of its box; setting it stretches the brush",
            [](const MapDocument& map, Handle brush) { return brushAt(map, brush).stored.shape.extents; },
            [](MapDocument& map, Handle brush, const Value& value) {
                setBrushExtents(map.edit(), brush.key, value.as<Vector3>());
            }),
        asContents(makeProperty(
            "contents", Bits, "Contents flags: what collides with it",
            [](const MapDocument& map, Handle brush) {
                return valueOrNull(brushAt(map, brush).filing.contents);
            },
            [](MapDocument& map, Handle brush, const Value& value) {
                setBrushContents(map.edit(), brush.key, value.as<std::int64_t>());
            })),
        modelProperty([](const MapDocument& map, Handle brush) {
            return brushAt(map, brush).filing.model.value_or(0);
        }),
        asRaw(asDetail(makeProperty(
            "planes", Table, "Its clipping planes, and the bevel planes used for hull traces", brushPlanes))),
    };
}

/// A number, or the name of one bit. "solid" is the map's own form of that.
std::uint32_t newBrushContents(const std::string& text, std::uint32_t solid) {
    if (const std::optional<std::int64_t> mask = parseInteger(text);
        mask && *mask >= 0 && *mask <= UINT32_MAX) {
        return *mask;
    }
    std::vector<std::string> names = contentsBitNames();
    if (const auto name = std::ranges::find(names, lowerCase(text)); !text.empty() && name != names.end()) {
        return name == names.begin() ? solid : 1U << (name - names.begin());
    }
    std::erase(names, "");
    fail("\"{}\" is not a mask of 32 bits, or one of {}", printable(text), fmt::join(names, ", "));
}

Bytes packNewBrush(const Document& document, const Record& fields) {
    const MapDocument& map = AnyLevel(document);
    for (const Field& field : fields) {
        if (field.name != "centre" && field.name != "extents" && field.name != "contents") {
            fail("it takes centre, extents and contents, and not \"{}\"", printable(field.name));
        }
    }
    const auto read = [&](const std::string& name, const auto& parse) {
        try {
            const Value* value = findField(fields, name);
            if (value == nullptr) {
                fail("it is missing; give {}=X,Y,Z", name);
            }
            return parse(valueText(map, *value));
        } catch (const Error& error) {
            throw error.within(name);
        }
    };
    const Vector3 centre = read("centre", parseVector).cast<float>();
    MapBrush brush = newBoxBrush(map.state(), centre, read("extents", parseVector).cast<float>());
    if (findField(fields, "contents") != nullptr) {
        brush.filing.contents = read("contents", [&](const std::string& text) {
            return newBrushContents(text, brush.filing.contents.value_or(0));
        });
    }
    return packBrush(map.state(), brush);
}

std::vector<NewField> newBrushFields(const Document& /*document*/) {
    std::vector<std::string> names = contentsBitNames();
    std::erase(names, "");
    return {{.name = "centre", .help = "Centre of the box", .isPosition = true},
            {"extents", "Half its size along X, Y and Z", "64,64,64"},
            {"contents", "What collides with it: a name or a mask", "solid", names}};
}

std::string brushCaption(const MapDocument& map, Handle brush) {
    const Vector3 size = 2 * brushAt(map, brush).stored.shape.extents;
    return fmt::format("{:.0f} × {:.0f} × {:.0f}", size.x(), size.y(), size.z());
}

/// Runs `work`, and names the brush in any Error that leaves it.
template <typename Work>
void namingBrush(const Document& document, Handle brush, Work&& work) {
    try {
        work();
    } catch (const Error& error) {
        throw error.within(idOf(document, brush));
    }
}

Handle pasteBrush(MapDocument& map, ByteView packed, Handle replaces) {
    const Handle brush = handleOf(kind::brush, replaces ? replaces.key : map.state().brushes().rowCount());
    insertBrush(map.edit(), brush.key, packed);
    return brush;
}

Bytes packBrushAt(const MapDocument& map, Handle brush) {
    return packBrush(map.state(), brushAt(map, brush));
}

Handle copyBrush(MapDocument& map, Handle brush) {
    Handle copy;
    namingBrush(map, brush, [&] { copy = pasteBrush(map, packBrushAt(map, brush), {}); });
    return copy;
}

} // namespace

ObjectKind kinds::brushes() {
    return {.description = {.name = "brush",
                            .title = "Brushes",
                            .properties = brushProperties(),
                            .packNew = packNewBrush,
                            .newFields = newBrushFields,
                            .editNote = collisionOnlyNote},
            .keys = rowKeys([](const MapDocument& map) -> auto& { return map.state().brushes(); }),
            .caption = brushCaption,
            .frame =
                [](const MapDocument& map, Handle brush) {
                    return Affine(map.state().placementOfBrush(brush.key) *
                                  Eigen::Translation3f(brushAt(map, brush).stored.shape.centre));
                },
            .sceneNode = [](const MapDocument& map,
                            Handle brush) { return editedBrushNode(map.state(), brush.key); },
            .pack = packBrushAt,
            .insert = pasteBrush,
            .transform = forEachObject([](MapDocument& map, Handle brush, const Eigen::Affine3d& change) {
                namingBrush(map, brush, [&] { transformBrush(map.edit(), brush.key, change); });
            }),
            .duplicate = copyBrush,
            .remove =
                forEachObject([](MapDocument& map, Handle brush) { removeBrush(map.edit(), brush.key); })};
}

} // namespace trestle::titanfall
