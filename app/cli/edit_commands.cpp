#include "app/cli/commands.h"
#include "app/cli/printing.h"
#include "core/base/orientation.h"
#include "core/base/text.h"
#include "core/document/object_id.h"
#include "core/document/property_value.h"
#include "core/editing/adding.h"
#include "core/editing/edit_json.h"
#include "core/editing/resources.h"
#include "core/editing/seams.h"
#include "core/io/file.h"
#include "core/io/text_file.h"
#include "core/scene/winding.h"
#include "core/tools/array_copies.h"
#include "core/tools/skipping.h"
#include "formats/all_formats.h"
#include "formats/exchange/file_sorts.h"
#include "formats/exchange/model_import.h"
#include "formats/exchange/picture_files.h"
#include "formats/exchange/table_import.h"

namespace trestle::cli {
namespace {

constexpr std::uint64_t editsFileLimit = 256 << 20;

/// What an import has to tell beside its edits.
struct ImportRemarks {
    Record figures;
    std::vector<std::string> warnings;
};

void addWarnings(Report& report, const std::vector<std::string>& warnings) {
    auto section = std::ranges::find(report.sections, "warnings", &Report::Section::name);
    if (section == report.sections.end()) {
        section = report.sections.insert(section, {"warnings", "Warnings"});
    }
    section->lines.insert(section->lines.begin(), warnings.begin(), warnings.end());
}

ExitStatus saveOutcome(const Invocation& call, const Snapshot& opened, const Outcome& outcome,
                       const std::optional<ImportRemarks>& remarks) {
    const Document& edited = *outcome.snapshot;
    Report report = call.save(edited);
    if (remarks) {
        addWarnings(report, remarks->warnings);
    }
    const std::size_t changed = edited.changedSince(*opened).size();
    const List created(outcome.created.begin(), outcome.created.end());
    if (call.json) {
        Record record{{"output", call.output}, {"changed", changed}, {"created", created}};
        if (remarks) {
            record.push_back({"figures", remarks->figures});
        }
        std::ranges::move(reportFields(report), std::back_inserter(record));
        printJson(&edited, record);
        return Done;
    }
    print("Wrote {}: {} changed{}\n", printable(call.output), counted(changed, "object"),
          created.empty() ? "" : "; created " + valueText(edited, created));
    if (remarks) {
        printRecord(edited, remarks->figures, 2);
    }
    printReport(report);
    return Done;
}

ExitStatus editAndSave(const Invocation& call, const Snapshot& opened, std::vector<Edit> edits,
                       const std::optional<ImportRemarks>& remarks = {}) {
    if (call.keepCollision) {
        edits.insert(edits.begin(), KeepCollision{});
    }
    return saveOutcome(call, opened, applyEdits(opened, edits), remarks);
}

ExitStatus moveAndSave(const Invocation& call, const Snapshot& opened, const std::vector<Edit>& edits) {
    return editAndSave(call, opened, call.alone ? edits : withCoincidentParts(*opened, edits));
}

std::vector<Handle> requiredObjects(const Invocation& call, const Document& document,
                                    std::span<const std::string> ids) {
    if (ids.empty() && !call.where) {
        fail("specify the objects by ID, such as {}/0, or with --where", document.kinds().front().name);
    }
    return call.objects(document, ids);
}

ExitStatus transformAboutPivot(const Invocation& call, const Eigen::Matrix3d& linear) {
    const auto pivot = call.pivot ? std::optional(vectorOption("--pivot", *call.pivot)) : std::nullopt;
    const Snapshot document = call.open();
    return moveAndSave(
        call, document,
        editsAboutPivot(*document, requiredObjects(call, *document, call.words), linear, pivot));
}

void refuseModelOptions(const Invocation& call, const char* source) {
    if (call.at || !call.material.empty() || call.nativeAxes || call.newCollision || call.remakeLods ||
        call.flip || call.keepParts) {
        fail("--at, --material, --native-axes, --flip, --keep-parts, --new-collision and --remake-lods are "
             "for a model, not for {}",
             source);
    }
}

ExitStatus repaintAndSave(const Invocation& call, const Snapshot& document, Handle object) {
    const Image picture = exchange::readPicture(toPath(call.source));
    const Edit edit = editToRepaint(*document, object, picture);
    const Outcome outcome = applyEdits(document, {&edit, 1});
    const auto stored = outcome.snapshot->picture(object);
    ImportRemarks remarks{{{"width", stored->width}, {"height", stored->height}}};
    if (stored->width != picture.width || stored->height != picture.height) {
        remarks.warnings.push_back(
            fmt::format("the picture was scaled from {} by {} pixels", picture.width, picture.height));
    }
    return saveOutcome(call, document, outcome, remarks);
}

ExitStatus importPicture(const Invocation& call) {
    refuseModelOptions(call, "a picture");
    if (!call.into) {
        fail("specify the texture that the picture replaces, with --into ID");
    }
    const Snapshot document = call.open();
    return repaintAndSave(call, document, findObject(*document, *call.into));
}

ExitStatus importTable(const Invocation& call) {
    refuseModelOptions(call, "a table");
    if (call.into) {
        fail("--into is for a model or a picture, not for a table");
    }
    const Snapshot document = call.open();
    exchange::TableImport table = exchange::readTableFor(
        *document, toPath(call.source), call.keepCollision ? BakedCollision::Stays : BakedCollision::Follows);
    return editAndSave(call, document, std::move(table.edits),
                       ImportRemarks{{{"rows", table.rows}}, table.warnings});
}

ImportRequest importRequestOf(const Invocation& call, const Document& document, const ImportOffer& offer) {
    ImportRequest request{
        .material = call.material, .newCollision = call.newCollision, .keepsParts = call.keepParts};
    if (call.at) {
        request.at = vectorOption("--at", *call.at).cast<float>();
    }
    if (call.into) {
        request.into = findObject(document, *call.into);
        if (!offer.replacesKind) {
            fail("--into does not apply here: a model always becomes new {}", offer.title);
        }
        if (request.into.kind != offer.replacesKind) {
            fail("--into needs {}, and {} is not one",
                 withArticle(document.kinds()[*offer.replacesKind].name), *call.into);
        }
    }
    if (!call.material.empty() && offer.materials.empty()) {
        fail("--material does not apply here: {} uses the model's own materials", withArticle(offer.title));
    }
    if (call.keepParts && !offer.canKeepParts) {
        fail("--keep-parts does not apply here: a model becomes one {}", offer.title);
    }
    if (call.newCollision && call.keepCollision) {
        fail("give --new-collision or --keep-collision, not both");
    }
    return request;
}

ExitStatus importModel(const Invocation& call) {
    const Snapshot document = call.open();
    const std::optional<ImportOffer> offer = document->importOffer();
    if (!offer) {
        fail("a model cannot be imported into this file ({})", document->summary().title);
    }
    ImportRequest request = importRequestOf(call, *document, *offer);
    const Path source = toPath(call.source);
    const int upAxis = sceneOf(*document).upAxis;
    exchange::ImportedModel read =
        (call.keepParts ? exchange::readModelByObject : exchange::readModel)(source, upAxis, call.nativeAxes);
    request.model = call.remakeLods ? withFinestLodOnly(*read.model) : read.model;
    if (call.flip) {
        request.model = withFacesFlipped(*request.model);
    }
    if (floorsFaceDown(*request.model, upAxis)) {
        read.warnings.push_back(fmt::format("the model's floors mostly face down, so the player would fall "
                                            "through them; to flip its faces, import it {} --flip",
                                            call.flip ? "without" : "with"));
    }
    Import import =
        namingFile(source, [&] { return document->prepareImport(request, Progress::unwatched()); });
    ImportRemarks remarks{std::move(import.figures), std::move(read.warnings)};
    std::ranges::move(import.warnings, std::back_inserter(remarks.warnings));
    if (!offer->caution.empty()) {
        remarks.figures.push_back({"caution", offer->caution});
    }
    return editAndSave(call, document, std::move(import.edits), remarks);
}

} // namespace

ExitStatus runSet(const Invocation& call) {
    std::vector<std::string> words = call.words;
    const auto idsEnd = std::stable_partition(words.begin(), words.end(), [](const std::string& word) {
        return word.find('=') == std::string::npos;
    });
    const std::span assignments(idsEnd, words.end());
    if (assignments.empty()) {
        fail("specify what to set, as NAME=VALUE");
    }
    const Snapshot document = call.open();
    const std::vector<Handle> objects = requiredObjects(call, *document, {words.begin(), idsEnd});
    std::vector<Edit> edits;
    for (const std::string& assignment : assignments) {
        const std::size_t equals = assignment.find('=');
        edits.emplace_back(SetProperty{objects, assignment.substr(0, equals), assignment.substr(equals + 1)});
    }
    return moveAndSave(call, document, edits);
}

ExitStatus runUnset(const Invocation& call) {
    const Snapshot document = call.open();
    // The first word that is not an ID starts the keys.
    const auto keysStart = std::ranges::find_if(call.words, [&](const std::string& word) {
        return std::ranges::none_of(document->kinds(),
                                    [&](const Kind& kind) { return word.starts_with(kind.name + "/"); });
    });
    const std::vector<Handle> objects = requiredObjects(call, *document, {call.words.begin(), keysStart});
    if (keysStart == call.words.end()) {
        fail("specify the keys to remove");
    }
    return editAndSave(call, document, editsToUnset(*document, objects, {keysStart, call.words.end()}));
}

ExitStatus runAdd(const Invocation& call) {
    const Snapshot document = call.open();
    Record fields;
    for (const std::string& assignment : std::span(call.words).subspan(1)) {
        const std::size_t equals = assignment.find('=');
        if (equals == std::string::npos) {
            fail("\"{}\" is not of the form NAME=VALUE", printable(assignment));
        }
        fields.push_back({assignment.substr(0, equals), assignment.substr(equals + 1)});
    }
    return editAndSave(call, document,
                       {editToAdd(*document, findKind(*document, call.words.front()), fields)});
}

ExitStatus runMove(const Invocation& call) {
    const Eigen::Affine3d change = translationBy(vectorOption("--by", *call.by));
    const Snapshot document = call.open();
    return moveAndSave(call, document, {Transform{requiredObjects(call, *document, call.words), change}});
}

ExitStatus runRotate(const Invocation& call) {
    return transformAboutPivot(call, rotationFromDegrees(vectorOption("--by", *call.by)));
}

ExitStatus runScale(const Invocation& call) {
    const std::optional<double> even = parseNumber(*call.by);
    return transformAboutPivot(
        call, (even ? Eigen::Vector3d::Constant(*even) : vectorOption("--by", *call.by)).asDiagonal());
}

ExitStatus runDuplicate(const Invocation& call) {
    const Eigen::Vector3d offset = vectorOption("--by", call.by.value_or("0,0,0"));
    const Snapshot document = call.open();
    return editAndSave(call, document, {Duplicate{requiredObjects(call, *document, call.words), offset}});
}

ExitStatus runArray(const Invocation& call) {
    const std::optional<std::int64_t> count = parseInteger(call.count);
    if (!count) {
        fail("--count: \"{}\" is not a whole number from 1 to {}", call.count, arrayLimit);
    }
    const std::optional<double> degrees = parseNumber(call.turn.value_or("0"));
    if (!degrees) {
        fail("--turn: \"{}\" is not a number of degrees", *call.turn);
    }
    ArrayRequest request{*count, vectorOption("--by", call.by.value_or("0,0,0")), *degrees,
                         vectorOption("--pivot", call.pivot.value_or("0,0,0"))};
    const Snapshot document = call.open();
    if (call.turn) {
        request.upAxis = sceneOf(*document).upAxis;
    }
    return editAndSave(call, document,
                       arrayCommand(*document, requiredObjects(call, *document, call.words), request).edits);
}

ExitStatus runCopy(const Invocation& call) {
    const Eigen::Vector3d offset = vectorOption("--by", call.by.value_or("0,0,0"));
    const Snapshot document = call.open();
    const Invocation other{.file = call.source, .level = call.sourceLevel, .where = call.where};
    const std::string carried = namingFile(toPath(call.source), [&] {
        if (const auto disc = allFormats().container(toPath(call.source));
            disc && disc->levels.size() > 1 && !call.sourceLevel) {
            fail("it has {}; choose one with --source-level", counted(disc->levels.size(), "level"));
        }
        const Snapshot source = other.open();
        if (source->summary().game != document->summary().game) {
            fail("it is a level of another engine ({})", source->summary().title);
        }
        const std::vector<Handle> objects = requiredObjects(other, *source, call.words);
        for (const Handle object : objects) {
            if (!beingCarried.has(kindOf(*source, object))) {
                fail("{} {}", idOf(*source, object), beingCarried.lack);
            }
        }
        return editsToJson(*source, source->copyEdits(objects));
    });
    EditDraft draft(*document);
    std::vector<Handle> placed;
    for (Edit& edit : editsFromJson(*document, carried)) {
        std::ranges::copy_if(draft.add(std::move(edit)), std::back_inserter(placed),
                             [&](Handle object) { return kindOf(*document, object).transformable; });
    }
    if (!offset.isZero(0) && !placed.empty()) {
        draft.add(Transform{placed, translationBy(offset)});
    }
    return editAndSave(call, document, draft.edits());
}

ExitStatus runPrune(const Invocation& call) {
    const Snapshot document = call.open();
    return editAndSave(call, document, editsToRemoveUnused(*document));
}

ExitStatus runDelete(const Invocation& call) {
    const Snapshot document = call.open();
    return editAndSave(call, document, {Delete{requiredObjects(call, *document, call.words)}});
}

ExitStatus runFlip(const Invocation& call) {
    const Snapshot document = call.open();
    const std::vector<Handle> objects = requiredObjects(call, *document, call.words);
    for (const Handle object : objects) {
        if (!kindOf(*document, object).flippable) {
            fail("{} cannot be flipped", idOf(*document, object));
        }
    }
    return editAndSave(call, document, document->flipEdits(objects));
}

ExitStatus runApply(const Invocation& call) {
    const Snapshot document = call.open();
    const Path path = toPath(call.words.front());
    return editAndSave(call, document, namingFile(path, [&] {
                           return editsFromJson(*document, readTextFile(path, editsFileLimit));
                       }));
}

ExitStatus runImport(const Invocation& call) {
    const Path source = toPath(call.source);
    if (isSameFile(source, toPath(call.output))) {
        throw Error("is the file being imported; choose another name for the output").inFile(source);
    }
    if (exchange::isTableFile(source)) {
        return importTable(call);
    }
    if (exchange::isPictureFile(source)) {
        return importPicture(call);
    }
    if (!exchange::isModelFile(source)) {
        throw Error(fmt::format("is not a model ({}) or a table ({}) or a picture ({})",
                                fmt::join(exchange::modelExtensions(), ", "),
                                fmt::join(exchange::tableExtensions(), ", "),
                                fmt::join(exchange::pictureExtensions(), ", ")))
            .inFile(source);
    }
    return importModel(call);
}

ExitStatus runReplace(const Invocation& call) {
    const Snapshot document = call.open();
    const Handle payload = call.payload(*document);
    const Path source = toPath(call.source);
    return document->picture(payload) && isPictureNotPayload(source, exchange::pictureExtensions())
               ? repaintAndSave(call, document, payload)
               : editAndSave(call, document, {replacementFrom(source, payload)});
}

ExitStatus runRepack(const Invocation& call) {
    // Unedited, a disc is the same whichever level is open.
    return editAndSave(call, (call.rebuild ? call : call.forEachLevel().front()).open(), {});
}

} // namespace trestle::cli
