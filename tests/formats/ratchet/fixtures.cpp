#include "tests/formats/ratchet/fixtures.h"

#include "core/base/orientation.h"
#include "formats/ratchet/codec/level_data.h"
#include "formats/ratchet/codec/limits.h"
#include "formats/ratchet/codec/wad.h"
#include "formats/ratchet/format.h"

#include <random>

namespace trestle::ratchet {

const FormatList& ratchetOnly() {
    static const FormatList list({&format()}, {});
    return list;
}

Path sample(std::string_view name) {
    return test::samplePath("ratchet/" + std::string(name));
}

QJsonValue expectedOf(const char* name) {
    static const QJsonObject all = test::readJson(sample("expected.json"));
    return all[name];
}

Snapshot openSample() {
    return ratchetOnly().open(sample("rac1_level.wad"));
}

Snapshot openBytes(ByteView file) {
    const test::Scratch scratch;
    return ratchetOnly().open(scratch.write("level.wad", file));
}

Bytes savedBytes(const Snapshot& document, const SaveOptions& options) {
    const test::Scratch scratch;
    document->save(scratch.path("saved"), options, Progress::unwatched());
    return test::contentOf(scratch.path("saved"));
}

void saveTo(const Snapshot& document, const Path& target) {
    document->save(target, {}, Progress::unwatched());
}

Snapshot edited(const Snapshot& document, const Edit& edit, BakedCollision collision) {
    std::unique_ptr<Document> copy = document->clone();
    copy->apply(edit, collision);
    return copy;
}

Handle tieAt(const Snapshot& document, std::size_t place) {
    return findObject(*document, fmt::format("tie/{}", place));
}

Value valueOf(const Snapshot& document, Handle object, std::string_view property) {
    return kindOf(*document, object).property(property).get(*document, object);
}

Edit moveBy(Handle object, double x, double y, double z) {
    return Transform{{object}, translationBy({x, y, z})};
}

Snapshot withCopies(Snapshot document, int count) {
    std::mt19937 random(count);
    for (int copy = 0; copy < count; ++copy) {
        const Eigen::Vector3d offset{random() % 9973 / 97.0, random() % 9973 / 89.0, random() % 9973 / 83.0};
        document = edited(document, Duplicate{{tieAt(document, 0)}, offset});
    }
    return document;
}

QString rulesOf(const Snapshot& document) {
    return allRulesOf(document)
        .remove("collision-left-behind")
        .remove("outside-visibility-grid")
        .simplified();
}

QString allRulesOf(const Snapshot& document) {
    QStringList rules;
    for (const Problem& problem : document->problems(Progress::unwatched())) {
        rules.append(QString::fromStdString(problem.rule));
    }
    rules.removeDuplicates();
    rules.sort();
    return rules.join(' ');
}

std::vector<TieInstance> tiesOf(const Snapshot& document) {
    std::vector<TieInstance> ties;
    for (const Handle tie : document->objects(0)) {
        ties.push_back(stateOf(*document).ties()[tie.key]);
    }
    return ties;
}

Dissected::Dissected(ByteView bytes) : file(readLevelFile(share({bytes.begin(), bytes.end()}))) {
    const ByteReader data(file.parts[dataPart].view, "data");
    core = decompressWad(readDataBlock(data, DataBlock::CoreData), maxCoreBytes);
    append(index, readDataBlock(data, DataBlock::CoreIndex).bytes());
    for (std::size_t copy = 0; copy < gameplay.size(); ++copy) {
        gameplay[copy] = decompressWad({file.parts[ntscPart + copy].view, "gameplay"}, maxGameplayBytes);
    }
    append(occlusion, file.parts[occlusionPart].view);
}

std::size_t Dissected::offsetOf(std::size_t copy, Section section) const {
    return loadUnchecked<std::uint32_t>(&gameplay[copy][sectionField(section)]);
}

Bytes Dissected::coreWithoutCollision() const {
    CoreEditor editor(core, index, {}, file.game);
    editor.replaceBlock(editor.block(CoreBlock::Collision), {});
    return editor.core;
}

Bytes Dissected::assembled() const {
    const Bytes data = writeDataBlock(file.parts[dataPart].view, DataBlock::CoreIndex, index);
    return writeLevelFile(file.number,
                          {shareAsPart(writeDataBlock(data, DataBlock::CoreData, compressWad(core))),
                           shareAsPart(compressWad(gameplay[0])), shareAsPart(compressWad(gameplay[1])),
                           shareAsPart(occlusion)});
}

Dissected dissectedSample() {
    return Dissected(test::contentOf(sample("rac1_level.wad")));
}

} // namespace trestle::ratchet
