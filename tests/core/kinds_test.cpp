#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/command.h"
#include "core/editing/query.h"
#include "core/objects/detail/kind_document.h"
#include "core/objects/detail/record_table.h"
#include "core/objects/object_kind.h"
#include "core/objects/packed_object.h"
#include "core/scene/node_slots.h"
#include "tests/support/sample_levels.h"
#include "tests/support/suite.h"

#include <random>

namespace trestle::test {
namespace {

struct Route {
    List keys;
    Value next;
    std::vector<Vector3> stops;

    bool operator==(const Route&) const = default;
};

/// A game whose objects have keys of their own, a link, and parts that come and go.
class RouteLevel final : public KindDocument {
public:
    RecordTable<Route> routes;

    std::unique_ptr<Document> clone() const override { return std::make_unique<RouteLevel>(*this); }
    Summary summary() const override { return {.format = "routes", .title = "Routes"}; }
    const KindList& kindList() const override;
    std::vector<Problem> problems(Progress& /*progress*/) const override { return {}; }
    Report save(const Path& /*target*/, const SaveOptions& /*options*/,
                Progress& /*progress*/) const override {
        fail("routes cannot be saved");
    }

private:
    void updateLevelNodes(Scene& scene, const Document* /*shown*/) const override {
        scene.layers.resize(2);
        slotOf(scene, 0, 0).layer = 1;
    }
};

template <typename Member>
Property routeProperty(const char* name, PropertyType type, Member Route::*member) {
    return makeProperty(
        name, type, "",
        [member](const RouteLevel& level, Handle route) { return level.routes[route.key].*member; },
        [member](RouteLevel& level, Handle route, const Value& value) {
            if constexpr (std::is_same_v<Member, Value>) {
                level.routes.change(route.key).*member = value;
            } else {
                level.routes.change(route.key).*member = value.as<Member>();
            }
        });
}

ObjectKind routeKind() {
    Property next = routeProperty("next", PropertyType::Link, &Route::next);
    next.linkKind = 0;
    return {
        .description = {.name = "route",
                        .title = "Routes",
                        .properties = {routeProperty("keys", PropertyType::Pairs, &Route::keys), next}},
        .keys = rowKeys([](const RouteLevel& level) -> const RecordTable<Route>& { return level.routes; }),
        .sceneNode = [](AnyLevel, Handle route) { return Node{.object = route}; },
        .remove =
            forEachObject([](RouteLevel& level, Handle route) { level.routes.setExists(route.key, false); }),
        .place =
            [](RouteLevel& level, Handle route, const Vector3& position) {
                std::vector<Vector3>& stops = level.routes.change(route.key).stops;
                stops.push_back(position);
                return Handle{1, route.key, static_cast<std::uint32_t>(stops.size() - 1)};
            },
        .fixes = {{"dead-end",
                   [](RouteLevel& level, Handle route) { level.routes.change(route.key).next = route; }}}};
}

ObjectKind stopKind() {
    const auto position = [](const RouteLevel& level, Handle stop) {
        return level.routes[stop.key].stops[stop.part];
    };
    return {.description = {.name = "stop",
                            .title = "Stops",
                            .properties = {makeProperty("position", PropertyType::Vector, "", position)},
                            .ownerKind = 0},
            .partCount = [](const RouteLevel& level,
                            Handle route) { return level.routes[route.key].stops.size(); },
            .remove = forEachObject([](RouteLevel& level, Handle stop) {
                std::vector<Vector3>& stops = level.routes.change(stop.key).stops;
                stops.erase(stops.begin() + stop.part);
            })};
}

const KindList& RouteLevel::kindList() const {
    static const KindList list({routeKind(), stopKind()});
    return list;
}

} // namespace

class KindsTest : public QObject {
    Q_OBJECT

    Snapshot level_;

    Handle at(const char* id) const { return findObject(*level_, id); }
    void edit(const Edit& edit) { level_ = applyEdits(level_, std::vector{edit}).snapshot; }
    QString text(const char* id, const char* property) const {
        return QString::fromStdString(valueText(*level_, propertyOf(*level_, id, property)));
    }
    std::vector<Handle> search(const char* query) const { return Query(query).matches(*level_, 0); }

private slots:
    void init() {
        const auto level = std::make_shared<RouteLevel>();
        for (int route = 0; route < 3; ++route) {
            level->routes.add({});
        }
        level_ = level;
    }

    void abilitiesFollowFromTheFunctions() {
        const Kind& route = level_->kinds()[0];
        QVERIFY(route.deletable && route.takesParts && !route.copyable && !route.transformable);
        QVERIFY(level_->kinds()[1].deletable && !level_->kinds()[1].takesParts);
        VERIFY_CONTAINS(errorOf([&] { edit(Duplicate{{at("route/0")}}); }), "cannot be duplicated");
    }

    void keysDifferByObject() {
        edit(SetProperty{{at("route/0"), at("route/2")}, "keys.Team", "red"});
        edit(SetProperty{{at("route/2")}, "keys.team", "blue"});
        edit(SetProperty{{at("route/1")}, "keys.speed", 12});
        QVERIFY(search("keys.TEAM=red") == std::vector{at("route/0")});
        QVERIFY(search("keys.team=blue") == std::vector{at("route/2")});
        QVERIFY(search("keys.speed>9") == std::vector{at("route/1")});
        QCOMPARE(propertyOf(*level_, "route/2", "keys").as<List>().size(), 1U);
        edit(SetProperty{{at("route/2")}, "keys.team", {}});
        QVERIFY(propertyOf(*level_, "route/2", "keys").as<List>().empty());
        VERIFY_CONTAINS(errorOf([&] { edit(SetProperty{{at("route/0")}, "keys", "x"}); }), "keys.KEY");
    }

    void entitiesAreFoundByAnyKey() {
        const Snapshot map = openSample(valleySample);
        const std::uint32_t entities = findKind(*map, "entity");
        QVERIFY(Query("keys.classname=worldspawn").matches(*map, entities) ==
                std::vector{map->objects(entities).front()});
    }

    void aLinkIsSetByIdAndFollowsItsTarget() {
        edit(SetProperty{{at("route/0")}, "next", "route/2"});
        edit(Delete{{at("route/1")}});
        QCOMPARE(text("route/0", "next"), "route/1");
        edit(Place{at("route/0")});
        VERIFY_CONTAINS(errorOf([&] {
                            edit(SetProperty{{at("route/0")}, "next", "route/0/stop/0"});
                        }),
                        "one of the routes");
        edit(SetProperty{{at("route/0")}, "next", ""});
        QVERIFY(propertyOf(*level_, "route/0", "next").isNull());
    }

    void partsAreAddedAndRemoved() {
        const Snapshot before = level_;
        for (const float x : {1.0F, 2.0F, 3.0F, 4.0F}) {
            edit(Place{at("route/1"), {x, 0, 0}});
        }
        edit(Delete{{at("route/1/stop/0"), at("route/1/stop/2")}});
        QCOMPARE(level_->partCount(at("route/1"), 1), 2U);
        QCOMPARE(text("route/1/stop/0", "position"), "2,0,0");
        QCOMPARE(text("route/1/stop/1", "position"), "4,0,0");
        QVERIFY(level_->changedSince(*before) == std::vector{at("route/1")});
        QCOMPARE(before->partCount(at("route/1"), 1), 0U);
    }

    void anObjectKeepsItsSceneNode() {
        const Snapshot before = level_;
        Scene scene = sceneOf(*before);
        const Handle last = at("route/2");
        edit(Delete{{at("route/1")}});
        level_->updateScene(scene, before.get());
        QCOMPARE(scene.nodes.size(), 4U);
        QVERIFY(scene.nodes[0].layer == 1 && !scene.nodes[2].object && scene.nodes[3].object == last);
    }

    void aFixIsFoundByItsRule() {
        edit(Fix{"dead-end", at("route/1")});
        QCOMPARE(text("route/1", "next"), "route/1");
        VERIFY_CONTAINS(errorOf([&] { edit(Fix{"dead-end", {}}); }), "needs the object");
        VERIFY_CONTAINS(errorOf([&] { edit(Fix{"other", at("route/1")}); }), "no fix for \"other\"");
    }

    void aPackedObjectIsCheckedForVersionAndTag() {
        Bytes packed = startPacked("route");
        append<std::uint8_t>(packed, 7);
        QCOMPARE(bodyOfPacked(packed, "route", "data").read<std::uint8_t>(0, "body"), 7);
        VERIFY_CONTAINS(errorOf([&] { bodyOfPacked(packed, "stop", "data"); }), "another game or kind");
        packed[0] = 2;
        VERIFY_CONTAINS(errorOf([&] { bodyOfPacked(packed, "route", "data"); }), "its version is 2");
    }

    void rowsAreNumberedAsAPlainListWouldBe() {
        std::mt19937 random(1);
        RecordTable<int> table;
        std::vector<bool> exists(300, true);
        for (int row = 0; row < 300; ++row) {
            table.add(row);
        }
        for (int step = 0; step < 600; ++step) {
            const RecordTable<int> before = table;
            const std::size_t toggled = random() % exists.size();
            exists[toggled] = !exists[toggled];
            table.setExists(toggled, exists[toggled]);
            QVERIFY(table.differences(before) == std::vector{toggled});
            std::uint32_t number = 0;
            for (std::uint32_t row = 0; row < exists.size(); ++row) {
                QVERIFY(table.exists(row) == exists[row] && table.numberOf(row) == number);
                QVERIFY(!exists[row] || table.rowAt(number++) == row);
            }
            QCOMPARE(table.count(), number);
        }
    }
};

TRESTLE_SUITE(KindsTest)

} // namespace trestle::test

#include "kinds_test.moc"
