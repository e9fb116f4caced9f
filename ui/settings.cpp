#include "ui/settings.h"

#include "core/document/format.h"
#include "ui/widgets/labels.h"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QFile>
#include <QStandardPaths>

namespace trestle::ui {
namespace {

constexpr int settingsVersion = 1;
constexpr int recentLimit = 10;

QString levelKey(const LevelFile& file) {
    const QString identity = displayPath(file.path) + "\n" + QString::number(file.level.value_or(-1));
    return QCryptographicHash::hash(identity.toUtf8(), QCryptographicHash::Md5).toHex();
}

QString bookmarkKey(const LevelFile& file, int number) {
    return QString("bookmarks/%1-%2").arg(levelKey(file)).arg(number);
}

void storeCameraAt(const QString& key, const Camera& camera) {
    QStringList numbers;
    for (const float number : {camera.position.x(), camera.position.y(), camera.position.z(), camera.yaw,
                               camera.pitch, camera.focusDistance, camera.orthographic ? 1.0F : 0.0F}) {
        numbers << QString::number(number, 'g', 9);
    }
    QSettings().setValue(key, numbers);
}

bool readCameraAt(const QString& key, Camera& camera) {
    std::vector<float> numbers;
    for (const QString& text : QSettings().value(key).toStringList()) {
        numbers.push_back(text.toFloat());
    }
    if (numbers.size() != 7 || !(numbers[5] > 0) ||
        !std::ranges::all_of(numbers, [](float number) { return std::abs(number) < 1e12F; })) {
        return false;
    }
    camera.position = Vector3(numbers.data());
    camera.yaw = numbers[3];
    camera.pitch = numbers[4];
    camera.focusDistance = numbers[5];
    camera.orthographic = numbers[6] != 0;
    return true;
}

} // namespace

QString prepareSettings() {
    QCoreApplication::setOrganizationName("trestle");
    QCoreApplication::setApplicationName("trestle");
    QSettings::setDefaultFormat(QSettings::IniFormat);
    QSettings settings;
    const bool isNew = settings.allKeys().isEmpty() && QFile(settings.fileName()).size() == 0;
    QString notice;
    if (!isNew && (settings.status() == QSettings::FormatError || settings.value("version").toInt() < 1)) {
        const QString aside = settings.fileName() + ".damaged";
        QFile::remove(aside);
        QFile::rename(settings.fileName(), aside);
        settings.sync();
        settings.clear();
        notice =
            QObject::tr(
                "The settings were damaged, so Trestle has started with its defaults. The old file is %1.")
                .arg(aside);
    }
    if (!settings.contains("version")) {
        settings.setValue("version", settingsVersion);
    }
    return notice;
}

void renameGameInSettings(const QString& former, const QString& name) {
    QSettings settings;
    const auto move = [&](const QString& from, const QString& to) {
        if (!settings.contains(to)) {
            settings.setValue(to, settings.value(from));
        }
        settings.remove(from);
    };
    const QString layouts = "layouts/" + former + "-";
    for (const QString& key : settings.allKeys()) {
        if (key.startsWith(layouts)) {
            move(key, "layouts/" + name + "-" + key.mid(layouts.size()));
        } else if (key == "play/chosen/" + former) {
            move(key, "play/chosen/" + name);
        } else if (key.startsWith("play/profiles/") && key.endsWith("/game") &&
                   settings.value(key).toString() == former) {
            settings.setValue(key, name);
        }
    }
}

std::vector<LevelFile> recentFiles() {
    QSettings settings;
    std::vector<LevelFile> files;
    for (int index = 0, count = std::min(settings.beginReadArray("recent"), recentLimit); index < count;
         ++index) {
        settings.setArrayIndex(index);
        const int level = settings.value("level", -1).toInt();
        files.push_back(
            {pathOf(settings.value("path").toString()), level < 0 ? std::nullopt : std::optional(level)});
    }
    std::erase_if(
        files, [](const LevelFile& file) { return !fileExists(file.path) && !splitPackedPath(file.path); });
    return files;
}

void noteRecentFile(const LevelFile& file) {
    std::vector<LevelFile> files = recentFiles();
    std::erase_if(
        files, [&](const LevelFile& other) { return other.path == file.path && other.level == file.level; });
    files.insert(files.begin(), file);
    QSettings settings;
    settings.remove("recent");
    settings.beginWriteArray("recent");
    for (int index = 0; index < std::min<int>(files.size(), recentLimit); ++index) {
        settings.setArrayIndex(index);
        settings.setValue("path", displayPath(files[index].path));
        settings.setValue("level", files[index].level.value_or(-1));
    }
    settings.endArray();
}

void rememberCamera(const LevelFile& file, const Camera& camera) {
    storeCameraAt("cameras/" + levelKey(file), camera);
}

bool recallCamera(const LevelFile& file, Camera& camera) {
    return readCameraAt("cameras/" + levelKey(file), camera);
}

void rememberBookmark(const LevelFile& file, int number, const Camera& camera) {
    storeCameraAt(bookmarkKey(file, number), camera);
}

bool recallBookmark(const LevelFile& file, int number, Camera& camera) {
    return readCameraAt(bookmarkKey(file, number), camera);
}

Path userFolder(const QString& name) {
    return pathOf(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/trestle/" + name);
}

} // namespace trestle::ui
