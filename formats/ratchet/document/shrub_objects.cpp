#include "core/base/text.h"
#include "formats/ratchet/check/level_problems.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/document/packed_objects.h"
#include "formats/ratchet/document/placement_properties.h"
#include "formats/ratchet/document/row_objects.h"
#include "formats/ratchet/scenery/scenery.h"
#include "formats/ratchet/scenery/scenery_edits.h"
#include "formats/ratchet/scenery/scenery_nodes.h"

namespace trestle::ratchet {
namespace {

constexpr MatrixAccess shrubMatrices{
    [](const LevelState& state, std::size_t row) { return state.shrubs()[row].matrix(); }, setShrubMatrix};

void changeShrub(Document& document, Handle object, const std::function<void(ShrubInstance&)>& change) {
    ShrubInstance shrub = stateOf(document).shrubs()[object.key];
    change(shrub);
    stateOf(document).shrubs().put(object.key, shrub);
}

Property shrubInteger(const char* name, std::size_t offset, const char* help, double maximum) {
    return {.name = name,
            .help = help,
            .get =
                [offset](const Document& document, Handle object) {
                    return stateOf(document).shrubs()[object.key].get<std::int32_t>(offset);
                },
            .set =
                [offset](Document& document, Handle object, const Value& value) {
                    changeShrub(document, object, [&](ShrubInstance& shrub) {
                        shrub.set<std::int32_t>(offset, int32Of(value));
                    });
                },
            .minimum = 0,
            .maximum = maximum};
}

Property shrubClassProperty() {
    Property property = shrubInteger("class", ShrubInstance::classField,
                                     "The shrub class that it is a placement of", INT32_MAX);
    property.role = PropertyRole::Class;
    property.choices = [](const Document& document) {
        std::vector<Choice> choices;
        for (const ClassEntry& entry : stateOf(document).opened().core.shrubEntries) {
            choices.push_back({entry.number, std::to_string(entry.number)});
        }
        return choices;
    };
    return property;
}

Property shrubDistanceProperty() {
    return {.name = "draw_distance",
            .type = PropertyType::Number,
            .help = "How far away it is still drawn",
            .get =
                [](const Document& document, Handle object) {
                    const auto distance =
                        stateOf(document).shrubs()[object.key].get<float>(ShrubInstance::drawDistanceField);
                    return std::isfinite(distance) ? Value(distance) : Value();
                },
            .set =
                [](Document& document, Handle object, const Value& value) {
                    changeShrub(document, object, [&](ShrubInstance& shrub) {
                        shrub.set<float>(ShrubInstance::drawDistanceField, value.as<float>());
                    });
                },
            .minimum = 0,
            .maximum = maxCoordinate};
}

Property shrubAmbientProperty() {
    return {.name = "ambient_colors",
            .type = PropertyType::Swatches,
            .help = "Its one baked light; 128 leaves a texture as it is",
            .get = [](const Document& document,
                      Handle object) { return Colors{ambientOf(stateOf(document).shrubs()[object.key])}; },
            .set =
                [](Document& document, Handle object, const Value& value) {
                    const Color color = value.as<Colors>().front();
                    changeShrub(document, object, [&](ShrubInstance& shrub) {
                        shrub.set<std::int32_t>(ShrubInstance::ambientField, color.r);
                        shrub.set<std::int32_t>(ShrubInstance::ambientField + 4, color.g);
                        shrub.set<std::int32_t>(ShrubInstance::ambientField + 8, color.b);
                    });
                },
            .detail = true};
}

class ShrubObjects final : public RowObjects<ShrubInstance> {
public:
    ShrubObjects() : RowObjects(shrubKind) {}

    Kind describe() const override {
        return {
            .name = "shrub",
            .title = "Shrubs",
            .properties = {shrubClassProperty(), positionProperty(shrubMatrices),
                           rotationProperty(shrubMatrices), scaleProperty(shrubMatrices),
                           shrubDistanceProperty(),
                           shrubInteger("lights", ShrubInstance::lightSelectorField, lightsHelp, UINT16_MAX),
                           matrixProperty(shrubMatrices), shrubAmbientProperty()},
            .classKind = shrubClassKind,
            .transformable = true,
            .copyable = true};
    }

    std::string caption(const LevelState& state, Handle object) const override {
        return fmt::format("{}class {}", parent(state, object) ? "" : "unknown ",
                           runOf(state.shrubs()[object.key]));
    }

    Handle parent(const LevelState& state, Handle object) const override {
        const std::int32_t number = runOf(state.shrubs()[object.key]);
        return hasShrubClass(state, number) ? shrubClassHandle(number) : Handle();
    }

    std::optional<Affine> frame(const LevelState& state, Handle object) const override {
        return state.shrubs()[object.key].matrix().usableTransform();
    }

    Bytes pack(const LevelState& state, Handle object) const override {
        return packShrub(state.shrubs()[object.key]);
    }

    Handle insert(LevelState& state, ByteView packed, Handle replaces) const override {
        return rowHandle(shrubKind, insertShrub(state, unpackShrub(packed), rowOf(replaces)));
    }

    void transform(LevelState& state, Handle object, const Eigen::Affine3d& change) const override {
        setShrubMatrix(state, object.key, state.shrubs()[object.key].matrix().transformedBy(change));
    }

    Handle duplicate(LevelState& state, Handle object) const override {
        return rowHandle(shrubKind, insertShrub(state, state.shrubs()[object.key], std::nullopt));
    }

    void remove(LevelState& state, Handle object) const override { state.shrubs().remove(object.key); }

    bool fix(LevelState& state, std::string_view rule, Handle object) const override {
        if (rule == badMatrixRule) {
            setShrubMatrix(state, object.key, state.shrubs()[object.key].matrix().mended());
        } else if (rule == splitRunRule) {
            state.shrubs().regroup();
        }
        return rule == badMatrixRule || rule == splitRunRule;
    }

private:
    const ShrubTable& table(const LevelState& state) const override { return state.shrubs(); }
};

/// Null if the class is damaged.
const Model* modelOfShrubClass(const LevelState& state, Handle object) {
    return state.opened().scenery().shrubClasses.at(classNumberOf(object)).model.get();
}

Value shrubCountOf(const Document& document, Handle object) {
    const ShrubTable& shrubs = stateOf(document).shrubs();
    std::size_t count = 0;
    for (std::size_t row = 0; row < shrubs.rowCount(); ++row) {
        count += runOf(shrubs[row]) == classNumberOf(object) && shrubs.exists(row) ? 1 : 0;
    }
    return count;
}

class ShrubClassObjects final : public ObjectSet {
public:
    Kind describe() const override {
        return {.name = "shrub-class",
                .title = "Shrub classes",
                .properties = {{.name = "number",
                                .help = "The number by which shrubs name it",
                                .get = [](const Document& /*document*/,
                                          Handle object) { return classNumberOf(object); }},
                               {.name = "instances",
                                .help = "How many shrubs are of this class",
                                .get = shrubCountOf,
                                .role = PropertyRole::PlacementCount},
                               {.name = "triangles",
                                .help = "The number of its triangles",
                                .get =
                                    [](const Document& document, Handle object) {
                                        const Model* model = modelOfShrubClass(stateOf(document), object);
                                        return model != nullptr ? Value(model->lods[0].triangleCount())
                                                                : Value();
                                    }}},
                .identity = "id"};
    }

    std::vector<Handle> objects(const LevelState& state) const override {
        std::vector<Handle> handles;
        for (const ClassEntry& entry : state.opened().core.shrubEntries) {
            handles.push_back(shrubClassHandle(entry.number));
        }
        return handles;
    }

    bool hasObject(const LevelState& state, Handle object) const override {
        return hasShrubClass(state, classNumberOf(object));
    }

    std::string keyText(const LevelState& /*state*/, Handle object) const override {
        return std::to_string(classNumberOf(object));
    }

    Handle findByKey(const LevelState& state, std::int32_t key) const override {
        return hasShrubClass(state, key) ? shrubClassHandle(key) : Handle();
    }

    std::string caption(const LevelState& state, Handle object) const override {
        const Model* model = modelOfShrubClass(state, object);
        return model != nullptr ? counted(model->lods[0].triangleCount(), "triangle") : "damaged";
    }

    std::optional<Node> classNode(const LevelState& state, Handle object) const override {
        return shrubClassNode(state, classNumberOf(object));
    }

    Handle place(LevelState& state, Handle placedClass, const Vector3& position) const override {
        return rowHandle(shrubKind, placeShrub(state, classNumberOf(placedClass), position));
    }
};

} // namespace

const ObjectSet& shrubObjects() {
    static const ShrubObjects set;
    return set;
}

const ObjectSet& shrubClassObjects() {
    static const ShrubClassObjects set;
    return set;
}

} // namespace trestle::ratchet
