#include "ui/play/play_profiles.h"

#include "ui/widgets/labels.h"

#include <QRegularExpression>
#include <QSettings>

namespace trestle::ui {

std::optional<PlayProfiles> PlayProfiles::load() {
    constexpr int profileLimit = 100;
    QSettings settings;
    PlayProfiles loaded{{}, settings.value("play/chosen").toInt()};
    for (int index = 0, count = std::min(settings.beginReadArray("play/profiles"), profileLimit);
         index < count; ++index) {
        settings.setArrayIndex(index);
        loaded.profiles.push_back({settings.value("name").toString(), settings.value("program").toString(),
                                   settings.value("arguments").toStringList(),
                                   settings.value("conversion").toString(),
                                   settings.value("output").toString()});
    }
    if (loaded.profiles.empty()) {
        return std::nullopt;
    }
    loaded.chosen = std::clamp<int>(loaded.chosen, 0, loaded.profiles.size() - 1);
    return loaded;
}

void PlayProfiles::store() const {
    QSettings settings;
    settings.remove("play");
    settings.setValue("play/chosen", chosen);
    settings.beginWriteArray("play/profiles");
    for (int index = 0; const PlayProfile& profile : profiles) {
        settings.setArrayIndex(index++);
        settings.setValue("name", profile.name);
        settings.setValue("program", profile.program);
        settings.setValue("arguments", profile.arguments);
        settings.setValue("conversion", profile.conversion);
        settings.setValue("output", profile.output);
    }
    settings.endArray();
}

QMap<QString, QString> placeholdersFor(const Path& level) {
    Path tree = level.parent_path();
    while (tree.has_relative_path() && !fileExists(tree / "sys")) {
        tree = tree.parent_path();
    }
    return {{"file", displayPath(level)},
            {"folder", displayPath(level.parent_path())},
            {"name", displayPath(level.stem())},
            {"tree", displayPath(tree.has_relative_path() ? tree : level.parent_path())}};
}

QString fillPlaceholders(const QString& text, const QMap<QString, QString>& values) {
    QString filled;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : QRegularExpression(R"(\{(\w+)\})").globalMatch(text)) {
        filled +=
            text.mid(done, match.capturedStart() - done) + values.value(match.captured(1), match.captured());
        done = match.capturedEnd();
    }
    return filled + text.mid(done);
}

} // namespace trestle::ui
