#include "tests/formats/totem/fixtures.h"

#include "core/base/orientation.h"
#include "formats/totem/codec/names.h"
#include "formats/totem/format.h"

#include <set>

namespace trestle::totem {
namespace {

Bytes sampleNames(std::endian order) {
    return sampleBytes(order == gameCubeOrder ? "totem/LVL_1.NGC" : "totem/LVL_2.NPS");
}

bool sameMesh(const Mesh& first, const Mesh& second) {
    return first.material.name == second.material.name && first.indices == second.indices &&
           first.positions == second.positions && first.normals == second.normals &&
           first.uvs == second.uvs && first.morphDeltas == second.morphDeltas;
}

} // namespace

Snapshot openPath(const Path& path) {
    return FormatList({&format()}, {}).open(path);
}

Snapshot openSample(std::string_view name) {
    return openPath(test::samplePath(name));
}

Snapshot openBytes(ByteView bytes) {
    return openPath(test::Scratch().write("A.DGC", bytes));
}

Bytes sampleBytes(std::string_view name) {
    return test::contentOf(test::samplePath(name));
}

Bytes savedBytes(const Document& document) {
    const test::Scratch scratch;
    const Path target = scratch.path(document.summary().title.ends_with("PS2") ? "OUT.DPS" : "OUT.DGC");
    document.save(target, {}, Progress::unwatched());
    return test::contentOf(target);
}

Snapshot edited(const Snapshot& document, const std::vector<Edit>& edits) {
    std::unique_ptr<Document> copy = document->clone();
    for (const Edit& edit : edits) {
        copy->apply(edit);
    }
    return copy;
}

Edit moveBy(std::vector<Handle> objects, double x, double y, double z) {
    return Transform{std::move(objects), translationBy({x, y, z})};
}

Handle named(const Document& document, std::string_view kind, std::string_view ending) {
    for (const Handle object : document.objects(findKind(document, kind))) {
        if (document.keyText(object).ends_with(ending)) {
            return object;
        }
    }
    fail("no {} ends in {}", kind, ending);
}

Handle partOf(const Document& document, Handle owner, std::string_view kind, std::uint32_t number) {
    return findObject(document, fmt::format("{}/{}/{}", idOf(document, owner), kind, number));
}

Value valueOf(const Document& document, Handle object, std::string_view property) {
    return kindOf(document, object).property(property).get(document, object);
}

QString rulesOf(const Document& document) {
    std::set<std::string> rules;
    for (const Problem& problem : document.problems(Progress::unwatched())) {
        if (problem.message.find("ABSENT.TMESH") == std::string::npos) {
            rules.insert(problem.rule);
        }
    }
    return QString::fromStdString(fmt::format("{}", fmt::join(rules, " ")));
}

RawArchive::RawArchive(Bytes data) : bytes(std::move(data)), archive(readArchive(bytes, gameCubeOrder)) {}

std::uint32_t RawArchive::find(std::string_view ending) const {
    const Names names = readNames(asText(sampleNames(archive.order)));
    for (std::uint32_t file = 0; file < archive.entries.size(); ++file) {
        if (names.byId.at(archive.entries[file].name).ends_with(ending)) {
            return file;
        }
    }
    fail("no file ends in {}", ending);
}

ByteView RawArchive::payload(std::uint32_t file) const {
    return ByteView(bytes).subspan(archive.entries[file].offset, archive.entries[file].size);
}

RawArchive RawArchive::with(std::string_view ending, ByteView replacement) const {
    return RawArchive(writeArchive(bytes, archive, {{find(ending), replacement}}).bytes);
}

RawArchive RawArchive::with(std::string_view ending, const Surface& replacement) const {
    return with(ending, writeSurface(replacement, archive.order));
}

RawArchive RawArchive::with(std::string_view ending, const NodeRecord& replacement) const {
    return with(ending, writeNode(replacement, archive.order));
}

Snapshot RawArchive::open() const {
    const test::Scratch scratch;
    scratch.write("A.NGC", sampleNames(archive.order));
    return openPath(scratch.write("A.DGC", bytes));
}

QString sceneDifference(const Scene& first, const Scene& second) {
    if (first.nodes.size() != second.nodes.size()) {
        return "the number of nodes";
    }
    for (std::size_t i = 0; i < first.nodes.size(); ++i) {
        const Node& a = first.nodes[i];
        const Node& b = second.nodes[i];
        if (a.object != b.object || a.layer != b.layer || a.transform.matrix() != b.transform.matrix() ||
            a.patchSize != b.patchSize || !a.model != !b.model) {
            return QString("node %1").arg(i);
        }
        if (a.model && !std::ranges::equal(a.model->lods[0].meshes, b.model->lods[0].meshes, sameMesh)) {
            return QString("the model of node %1").arg(i);
        }
    }
    return {};
}

} // namespace trestle::totem
