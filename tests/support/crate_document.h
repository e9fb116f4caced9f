#pragma once

#include "core/document/document.h"

namespace trestle::test {

/// The least that a game must write: crates, each with a key, a class and a position. The test names the
/// properties, and says what else it likes of the kinds.
class CrateDocument : public Document {
public:
    struct Crate {
        std::string key;
        std::int64_t model = 0;
        Vector3 place = Vector3::Zero();
    };

    CrateDocument(std::vector<Kind> described, std::vector<Crate> listed)
        : crates(std::move(listed)), kinds_(std::make_shared<const std::vector<Kind>>(std::move(described))) {
    }

    static Kind crateKind(const char* className, const char* positionName) {
        const auto crateOf = [](const Document& document, Handle object) -> const Crate& {
            return static_cast<const CrateDocument&>(document).crates[object.key];
        };
        return {.name = "crate",
                .title = "Crates",
                .properties = {{.name = className,
                                .get = [=](const Document& document, Handle object) -> Value {
                                    return crateOf(document, object).model;
                                }},
                               {.name = positionName,
                                .type = PropertyType::Vector,
                                .get = [=](const Document& document, Handle object) -> Value {
                                    return crateOf(document, object).place;
                                },
                                .set = setterFor<CrateDocument>(
                                    [](CrateDocument& document, Handle object, const Value& value) {
                                        document.crates[object.key].place = value.as<Vector3>();
                                    })}},
                .transformable = true,
                .copyable = true};
    }

    std::unique_ptr<Document> clone() const override { return std::make_unique<CrateDocument>(*this); }
    Summary summary() const override { return {.format = "crates", .title = "Crates"}; }
    const std::vector<Kind>& kinds() const override { return *kinds_; }

    std::vector<Handle> objects(std::uint32_t kind) const override {
        std::vector<Handle> handles;
        handles.reserve(crates.size());
        for (std::uint32_t key = 0; key < crates.size(); ++key) {
            handles.push_back({kind, key});
        }
        return handles;
    }

    std::string keyText(Handle object) const override { return crates[object.key].key; }

    Handle findByKey(std::uint32_t kind, std::string_view key) const override {
        const auto found = std::ranges::find(crates, key, &Crate::key);
        return found == crates.end() ? Handle()
                                     : Handle{kind, static_cast<std::uint32_t>(found - crates.begin())};
    }

    std::vector<Handle> changedSince(const Document& other) const override {
        const std::vector<Crate>& others = static_cast<const CrateDocument&>(other).crates;
        std::vector<Handle> changed = objects(0);
        std::erase_if(changed, [&](Handle object) {
            return object.key < others.size() && others[object.key].place == crates[object.key].place;
        });
        return changed;
    }

    std::optional<Affine> frame(Handle object) const override {
        return Affine(Eigen::Translation3f(crates[object.key].place));
    }

    void updateScene(Scene& /*scene*/, const Document* /*shown*/) const override {}
    std::vector<Problem> problems(Progress& /*progress*/) const override { return {}; }

    Bytes pack(Handle object) const override {
        const Crate& crate = crates[object.key];
        return {static_cast<std::uint8_t>(crate.model), static_cast<std::uint8_t>(crate.place.x())};
    }

    Report save(const Path& /*target*/, const SaveOptions& /*options*/,
                Progress& /*progress*/) const override {
        fail("crates have no file");
    }

    std::vector<Crate> crates;

private:
    bool hasObject(Handle object) const override { return object.key < crates.size(); }
    Handle duplicate(Handle object) override { return insert(0, pack(object), {}); }

    Handle insert(std::uint32_t kind, ByteView packed, Handle /*replaces*/) override {
        crates.push_back({std::to_string(crates.size()), packed[0], Vector3(packed[1], 0, 0)});
        return {kind, static_cast<std::uint32_t>(crates.size() - 1)};
    }

    std::shared_ptr<const std::vector<Kind>> kinds_;
};

} // namespace trestle::test
