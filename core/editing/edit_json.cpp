#include "core/editing/edit_json.h"

#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/value_json.h"
#include "core/editing/command.h"
#include "core/editing/query.h"

#include <nlohmann/json.hpp>

#include <set>

namespace trestle {
namespace {

constexpr int editsVersion = 1;

/// What the earlier edits of a list create, in order. It has no ID yet, so a transform names it by number.
class CreatedObjects {
public:
    explicit CreatedObjects(const Document& document) : document_(document) {}

    /// Each call gives the same list or a longer one.
    const std::vector<Handle>& after(std::span<const Edit> earlier) {
        if (!draft_) {
            draft_.emplace(document_);
        }
        for (const Edit& edit : earlier.subspan(draft_->edits().size())) {
            std::ranges::copy(draft_->add(edit), std::back_inserter(created_));
        }
        return created_;
    }

private:
    const Document& document_;
    std::optional<EditDraft> draft_;
    std::vector<Handle> created_;
};

using CreatedSoFar = std::function<const std::vector<Handle>&()>;

struct EditWriter {
    const Document& document;
    CreatedSoFar createdSoFar;

    Json createdNumbers(const std::vector<Handle>& objects) const {
        const std::vector<Handle>& created = createdSoFar();
        Json array = Json::array();
        for (const Handle object : objects) {
            array.push_back(created.rend() - std::find(created.rbegin(), created.rend(), object) - 1);
        }
        return array;
    }

    Json ids(const std::vector<Handle>& objects) const {
        Json array = Json::array();
        for (const Handle object : objects) {
            array.push_back(idOf(document, object));
        }
        return array;
    }

    Json operator()(const SetProperty& edit) const {
        return {{"op", "set"},
                {"ids", ids(edit.objects)},
                {"properties", {{edit.name, toJson(&document, edit.value)}}}};
    }
    Json operator()(const Transform& edit) const {
        const bool areNew = !edit.objects.empty() && !document.contains(edit.objects.front());
        return {{"op", "transform"},
                {areNew ? "created" : "ids", areNew ? createdNumbers(edit.objects) : ids(edit.objects)},
                {"matrix", std::vector(edit.change.data(), edit.change.data() + 16)}};
    }
    Json operator()(const Duplicate& edit) const {
        return {{"op", "duplicate"},
                {"ids", ids(edit.objects)},
                {"by", {edit.offset.x(), edit.offset.y(), edit.offset.z()}}};
    }
    Json operator()(const Delete& edit) const { return {{"op", "delete"}, {"ids", ids(edit.objects)}}; }
    Json operator()(const Place& edit) const {
        return {{"op", "place"}, {"ids", ids({edit.placedClass})}, {"at", toJson(&document, edit.position)}};
    }
    Json operator()(const Insert& edit) const {
        return {{"op", "insert"},
                {"kind", document.kinds()[edit.kind].name},
                {"data", fmt::format("{:02x}", fmt::join(edit.packed, ""))},
                {"ids", document.contains(edit.replaces) ? ids({edit.replaces}) : Json::array()}};
    }
    Json operator()(const KeepCollision& /*edit*/) const { return {{"op", "keep-collision"}}; }
    Json operator()(const Fix& edit) const {
        return {
            {"op", "fix"}, {"rule", edit.rule}, {"ids", edit.object ? ids({edit.object}) : Json::array()}};
    }
};

/// Reads one edit, and refuses keys that it has not used, since a misspelt one would be a silent misread.
class EditReader {
public:
    EditReader(const Document& document, const Json& json, CreatedSoFar createdSoFar)
        : document_(document), json_(json), createdSoFar_(std::move(createdSoFar)) {}

    std::vector<Edit> read() {
        if (!json_.contains("op")) {
            fail(R"(an edit looks like {{"op": "move", "ids": ["{}/0"], "by": [0, 0, 2]}})",
                 document_.kinds().front().name);
        }
        std::vector<Edit> edits = readOperation(text("op"));
        for (const auto& [key, value] : json_.items()) {
            if (!used_.contains(key)) {
                fail("\"{}\" takes no \"{}\"", text("op"), key);
            }
        }
        return edits;
    }

private:
    const Json& field(const std::string& key) {
        if (!json_.contains(key)) {
            fail("\"{}\" is missing", key);
        }
        used_.insert(key);
        return json_.at(key);
    }

    std::string text(const std::string& key) {
        if (!field(key).is_string()) {
            fail("\"{}\" must be text", key);
        }
        return field(key).get<std::string>();
    }

    std::vector<double> numbers(const std::string& key, std::size_t count) {
        const Json& array = field(key);
        if (!array.is_array() || array.size() != count ||
            !std::all_of(array.begin(), array.end(), std::mem_fn(&Json::is_number))) {
            fail("\"{}\" must be an array of {} numbers", key, count);
        }
        return array.get<std::vector<double>>();
    }

    Eigen::Vector3d vector(const std::string& key) { return Eigen::Vector3d(numbers(key, 3).data()); }

    std::optional<Eigen::Vector3d> optionalVector(const std::string& key) {
        return json_.contains(key) ? std::optional(vector(key)) : std::nullopt;
    }

    std::vector<Handle> objects() {
        if (json_.contains("where")) {
            return Query(text("where")).matches(document_);
        }
        const Json& ids = field("ids");
        if (!ids.is_array() || !std::all_of(ids.begin(), ids.end(), std::mem_fn(&Json::is_string))) {
            fail("\"ids\" must be an array of IDs");
        }
        std::vector<Handle> found;
        for (const Json& id : ids) {
            found.push_back(findObject(document_, id.get<std::string>()));
        }
        return found;
    }

    std::vector<Handle> createdObjects() {
        const std::vector<Handle>& created = createdSoFar_();
        const Json& places = field("created");
        if (!places.is_array() || !std::all_of(places.begin(), places.end(), [&](const Json& place) {
                return place.is_number_unsigned() && place.get<std::uint64_t>() < created.size();
            })) {
            fail("\"created\" must be an array of numbers below {}, which is how many objects the earlier "
                 "edits "
                 "create",
                 created.size());
        }
        std::vector<Handle> found;
        for (const Json& place : places) {
            found.push_back(created[place.get<std::size_t>()]);
        }
        return found;
    }

    Handle oneObjectAtMost() {
        const std::vector<Handle> found = objects();
        if (found.size() > 1) {
            fail("\"{}\" takes one ID, not {}", text("op"), found.size());
        }
        return found.empty() ? Handle() : found.front();
    }

    Bytes data() {
        const std::string digits = text("data");
        Bytes bytes;
        for (std::size_t i = 0; i < digits.size(); i += 2) {
            const auto byte = parseInteger("0x" + digits.substr(i, 2));
            if (!byte || i + 1 == digits.size()) {
                fail("\"data\" must be pairs of hexadecimal digits");
            }
            bytes.push_back(static_cast<std::uint8_t>(*byte));
        }
        return bytes;
    }

    std::vector<Edit> readSet() {
        if (!field("properties").is_object()) {
            fail("\"properties\" must be an object");
        }
        const std::vector<Handle> found = objects();
        std::vector<Edit> edits;
        for (const auto& [name, value] : field("properties").items()) {
            edits.emplace_back(SetProperty{found, name, fromJson(value)});
        }
        return edits;
    }

    std::vector<Edit> readOperation(const std::string& operation) {
        if (operation == "set") {
            return readSet();
        }
        if (operation == "move") {
            return {Transform{objects(), translationBy(vector("by"))}};
        }
        if (operation == "rotate") {
            return editsAboutPivot(document_, objects(), rotationFromDegrees(vector("by")),
                                   optionalVector("pivot"));
        }
        if (operation == "scale") {
            return editsAboutPivot(document_, objects(), vector("by").asDiagonal(), optionalVector("pivot"));
        }
        if (operation == "transform") {
            Eigen::Affine3d change(Eigen::Matrix4d(numbers("matrix", 16).data()));
            change.makeAffine();
            return {Transform{json_.contains("created") ? createdObjects() : objects(), change}};
        }
        if (operation == "duplicate") {
            return {Duplicate{objects(), optionalVector("by").value_or(Eigen::Vector3d::Zero())}};
        }
        if (operation == "delete") {
            return {Delete{objects()}};
        }
        if (operation == "place") {
            return {Place{oneObjectAtMost(), vector("at").cast<float>()}};
        }
        if (operation == "insert") {
            return {Insert{findKind(document_, text("kind")), data(), oneObjectAtMost()}};
        }
        if (operation == "keep-collision") {
            return {KeepCollision{}};
        }
        if (operation == "fix") {
            return {Fix{text("rule"), oneObjectAtMost()}};
        }
        fail("there is no \"{}\"; \"op\" is set, move, rotate, scale, transform, duplicate, delete, place, "
             "insert, fix or keep-collision",
             operation);
    }

    const Document& document_;
    const Json& json_;
    CreatedSoFar createdSoFar_;
    std::set<std::string> used_;
};

/// What the IDs of a list of edits refer to: the document, and the classes that earlier edits have added.
class IdScope {
public:
    explicit IdScope(const Document& document) : document_(document) {}

    const Document& document() const { return widened_ ? *widened_ : document_; }

    void passed(const Edit& edit) {
        const auto* insert = std::get_if<Insert>(&edit);
        if (insert != nullptr && !document().contains(insert->replaces) &&
            isClassKind(document_, insert->kind)) {
            widened_ = document().clone();
            widened_->apply(edit);
        }
    }

private:
    const Document& document_;
    std::unique_ptr<Document> widened_;
};

} // namespace

std::string editsToJson(const Document& document, std::span<const Edit> edits) {
    Json array = Json::array();
    IdScope scope(document);
    CreatedObjects created(document);
    const CreatedSoFar createdSoFar = [&]() -> auto& {
        return created.after(edits.first(array.size()));
    };
    for (const Edit& edit : edits) {
        array.push_back(std::visit(EditWriter{scope.document(), createdSoFar}, edit));
        scope.passed(edit);
    }
    return jsonText({{"version", editsVersion}, {"edits", std::move(array)}});
}

std::vector<Edit> editsFromJson(const Document& document, std::string_view text) {
    const Json json = parseJson(text);
    if (json.contains("version") && json.at("version") != editsVersion) {
        fail("has version {}, and this Trestle reads version {}", jsonText(json.at("version")), editsVersion);
    }
    const Json& array = json.contains("edits") ? json.at("edits") : json;
    if (!array.is_array()) {
        fail("must contain an array of edits, by itself or as \"edits\"");
    }
    std::vector<Edit> edits;
    IdScope scope(document);
    CreatedObjects created(document);
    const CreatedSoFar createdSoFar = [&]() -> auto& {
        return created.after(edits);
    };
    for (std::size_t index = 0; index < array.size(); ++index) {
        try {
            for (Edit& edit : EditReader(scope.document(), array[index], createdSoFar).read()) {
                scope.passed(edits.emplace_back(std::move(edit)));
            }
        } catch (const Error& error) {
            throw error.within(fmt::format("edit {}", index + 1));
        }
    }
    return edits;
}

} // namespace trestle
