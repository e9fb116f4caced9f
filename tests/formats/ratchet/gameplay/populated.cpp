#include "tests/formats/ratchet/gameplay/populated.h"

#include "tests/support/test_files.h"

namespace trestle::ratchet {

void addPopulatedRows() {
    QTest::addColumn<int>("unused");
    for (const char* name : populatedSamples) {
        QTest::newRow(name) << 0;
    }
}

Snapshot populatedLevel() {
    return openPopulated(QTest::currentDataTag());
}

QJsonObject populatedFacts() {
    return test::readJson(sample("populated.json"))[QTest::currentDataTag()].toObject();
}

Snapshot openPopulated(std::string_view name) {
    return ratchetOnly().open(sample(name));
}

Snapshot savedAndOpened(const Snapshot& level) {
    return openBytes(savedBytes(level));
}

Value valueAt(const Snapshot& level, std::string_view id, std::string_view property) {
    return valueOf(level, findObject(*level, id), property);
}

Snapshot withValue(const Snapshot& level, std::string_view id, const std::string& property,
                   const Value& value) {
    return edited(level, SetProperty{{findObject(*level, id)}, property, value});
}

Snapshot without(const Snapshot& level, std::string_view id) {
    return edited(level, Delete{{findObject(*level, id)}});
}

std::vector<Handle> everyOne(const Snapshot& level, std::string_view kind) {
    return allOfKind(*level, findKind(*level, kind));
}

QString faultsOf(const Snapshot& level) {
    std::vector<std::string> lines = level->verify(Progress::unwatched()).disagreements;
    for (const Problem& problem : level->problems(Progress::unwatched())) {
        if (problem.severity == Problem::Severity::Error) {
            lines.push_back(problem.message);
        }
    }
    return QString::fromStdString(fmt::format("{}", fmt::join(lines, "\n")));
}

} // namespace trestle::ratchet
