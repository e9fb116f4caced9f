#include "ui/play/play_profiles.h"

#include "ui/widgets/labels.h"

#include <QRegularExpression>
#include <QSettings>

namespace trestle::ui {

PlayProfiles PlayProfiles::load(const QString& game, const std::vector<PlayProfile>& defaults) {
    constexpr int profileLimit = 100;
    QSettings settings;
    const QVariant choice = settings.value("play/chosen/" + game);
    PlayProfiles loaded;
    for (int index = 0, count = std::min(settings.beginReadArray("play/profiles"), profileLimit);
         index < count; ++index) {
        settings.setArrayIndex(index);
        loaded.profiles.push_back({settings.value("name").toString(), settings.value("program").toString(),
                                   settings.value("arguments").toStringList(),
                                   settings.value("conversion").toString(),
                                   settings.value("output").toString(), settings.value("game").toString()});
    }
    if (loaded.profiles.empty()) {
        loaded.profiles = defaults;
    }
    auto found = std::ranges::find(loaded.profiles, choice.toString(), &PlayProfile::name);
    loaded.confirmed = choice.isValid() && found != loaded.profiles.end();
    if (!loaded.confirmed) {
        found = std::ranges::find(loaded.profiles, game, &PlayProfile::game);
    }
    loaded.chosen = found == loaded.profiles.end() ? 0 : static_cast<int>(found - loaded.profiles.begin());
    return loaded;
}

void PlayProfiles::store(const QString& game) const {
    QSettings settings;
    settings.remove("play/profiles");
    settings.setValue("play/chosen/" + game, profiles[chosen].name);
    settings.beginWriteArray("play/profiles");
    for (int index = 0; const PlayProfile& profile : profiles) {
        settings.setArrayIndex(index++);
        settings.setValue("name", profile.name);
        settings.setValue("program", profile.program);
        settings.setValue("arguments", profile.arguments);
        settings.setValue("conversion", profile.conversion);
        settings.setValue("output", profile.output);
        settings.setValue("game", profile.game);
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
