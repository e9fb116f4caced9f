#pragma once

#include "core/document/format.h"
#include "core/document/object_id.h"
#include "formats/ratchet/codec/gameplay.h"
#include "formats/ratchet/document/level_document.h"
#include "tests/support/suite.h"
#include "tests/support/test_files.h"

#include <QJsonArray>

namespace trestle::ratchet {

const FormatList& ratchetOnly();
Path sample(std::string_view name);
/// A file's entry in expected.json.
QJsonValue expectedOf(const char* name);

Snapshot openSample();
Snapshot openBytes(ByteView file);
/// The file that a save writes.
Bytes savedBytes(const Snapshot& document, const SaveOptions& options = {});
void saveTo(const Snapshot& document, const Path& target);

/// The collision has suites of its own, and would keep these from putting a tie just anywhere.
Snapshot edited(const Snapshot& document, const Edit& edit, BakedCollision collision = BakedCollision::Stays);
Handle tieAt(const Snapshot& document, std::size_t place);
Value valueOf(const Snapshot& document, Handle object, std::string_view property);
Edit moveBy(Handle object, double x, double y = 0, double z = 0);
/// With this many copies of tie 0, strewn about so that they do not compress away.
Snapshot withCopies(Snapshot document, int count);
/// The rules of its problems, sorted, each once, with spaces between.
QString allRulesOf(const Snapshot& document);
/// Less the warnings that a tie has left its collision or the sample's small court, as many edits make it.
QString rulesOf(const Snapshot& document);
std::vector<TieInstance> tiesOf(const Snapshot& document);

/// A level file taken apart, to look into or to damage.
struct Dissected {
    explicit Dissected(ByteView bytes);

    LevelFile file;
    Bytes core;
    Bytes index;
    /// NTSC and PAL, decompressed.
    std::array<Bytes, 2> gameplay;
    Bytes occlusion;

    /// Of a section in a copy.
    std::size_t offsetOf(std::size_t copy, Section section) const;
    /// Overwrites a number in a section of both copies.
    template <Scalar T>
    void poke(Section section, std::size_t offset, T value) {
        for (std::size_t copy = 0; copy < gameplay.size(); ++copy) {
            store<T>(gameplay[copy], offsetOf(copy, section) + offset, value);
        }
    }

    /// A rebuild keeps the faces of that block, but not its bytes.
    Bytes coreWithoutCollision() const;
    Bytes assembled() const;
};

Dissected dissectedSample();

} // namespace trestle::ratchet
