#include "ui/play/play_profiles.h"

#include "core/base/text.h"
#include "core/sources/disc_source.h"
#include "ui/widgets/labels.h"

#include <QFileInfo>
#include <QRegularExpression>
#include <QSettings>

namespace trestle::ui {
namespace {

/// Release 0.1 stored none.
constexpr int profilesVersion = 3;

/// A ready-made profile of 0.1 wrote its mod beside the level, where the program does not look for it.
void upgradeProfile(PlayProfile& profile, const std::vector<PlayProfile>& defaults) {
    // That one could start only an extracted disc.
    std::ranges::replace(profile.arguments, QString("{tree}/sys/main.dol"), QString("{disc}"));
    const QString program = QFileInfo(profile.program).fileName();
    for (const PlayProfile& current : defaults) {
        if (profile.output == "{folder}/Trestle.{name}" && profile.conversion == current.conversion &&
            program.compare(QFileInfo(current.program).fileName(), Qt::CaseInsensitive) == 0) {
            profile.output = current.output;
            std::ranges::replace(profile.arguments, QString("{name}"), QString("{lower_name}"));
        }
    }
}

} // namespace

PlayProfiles PlayProfiles::load(const QString& game, const std::vector<PlayProfile>& defaults) {
    constexpr int profileLimit = 100;
    QSettings settings;
    const QVariant choice = settings.value("play/chosen/" + game);
    const bool isOutdated = settings.value("play/version").toInt() < profilesVersion;
    PlayProfiles loaded;
    for (int index = 0, count = std::min(settings.beginReadArray("play/profiles"), profileLimit);
         index < count; ++index) {
        settings.setArrayIndex(index);
        loaded.profiles.push_back({settings.value("name").toString(), settings.value("program").toString(),
                                   settings.value("arguments").toStringList(),
                                   settings.value("conversion").toString(),
                                   settings.value("output").toString(), settings.value("game").toString()});
        if (isOutdated) {
            upgradeProfile(loaded.profiles.back(), defaults);
        }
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
    settings.setValue("play/version", profilesVersion);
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

QMap<QString, QString> placeholdersFor(const Path& level, const std::vector<Path>& discFolders) {
    const Path file = discHolding(level).value_or(level);
    Path tree = file.parent_path();
    const auto isInTree = [&](const Path& folder) { return fileExists(tree / folder); };
    while (tree.has_relative_path() && std::ranges::none_of(discFolders, isInTree)) {
        tree = tree.parent_path();
    }
    return {{"file", displayPath(file)},
            {"folder", displayPath(file.parent_path())},
            {"name", displayPath(level.stem())},
            {"lower_name", qtText(lowerCase(toText(level.stem())))},
            {"tree", displayPath(tree.has_relative_path() ? tree : file.parent_path())}};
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
