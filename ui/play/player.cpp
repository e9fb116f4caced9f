#include "ui/play/player.h"

#include "core/sources/disc_source.h"
#include "ui/play/play_profiles.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QDir>
#include <QFileInfo>
#include <QStandardPaths>

namespace trestle::ui {

Player::Player(QWidget& window, Session& session, FileCommands& files, const Services& services)
    : window_(window), session_(session), files_(files), services_(services) {
    process_.setProcessChannelMode(QProcess::MergedChannels);
    process_.setStandardInputFile(QProcess::nullDevice());
    connect(&process_, &QProcess::readyRead, this,
            [this] { emit printed(QString::fromLocal8Bit(process_.readAll())); });
    connect(&process_, &QProcess::finished, this,
            [this](int status) { emit printed(tr("The program exited with status %1.\n").arg(status)); });
    connect(&process_, &QProcess::errorOccurred, this, [this](QProcess::ProcessError error) {
        if (error == QProcess::FailedToStart) {
            emit printed(tr("%1 could not be started (%2). Set the program in Play › Profiles.\n")
                             .arg(process_.program(), process_.errorString()));
        }
    });
}

Player::~Player() {
    process_.disconnect(this);
    stop();
}

void Player::play() {
    if (!PlayProfiles::load(game(), services_.defaultProfiles).confirmed && !editProfiles()) {
        return;
    }
    // The program may hold the file that is about to be written.
    stop();
    if (const auto stored = PlayProfiles::load(game(), services_.defaultProfiles); files_.save()) {
        reportingFailure(&window_, tr("The program was not started."),
                         [&] { start(stored.profiles[stored.chosen]); });
    }
}

void Player::stop() {
    if (process_.state() == QProcess::NotRunning) {
        return;
    }
    process_.terminate();
    if (!process_.waitForFinished(2000)) {
        process_.kill();
        process_.waitForFinished(2000);
    }
}

bool Player::editProfiles() {
    PlayProfiles profiles = PlayProfiles::load(game(), services_.defaultProfiles);
    const bool accepted =
        editPlayProfiles(&window_, profiles,
                         session_.isOpen() ? session_.document().conversions() : std::vector<Conversion>());
    if (accepted) {
        profiles.store(game());
    }
    return accepted;
}

QString Player::game() const {
    return session_.isOpen() ? session_.game() : "none";
}

void Player::start(const PlayProfile& profile) {
    QMap<QString, QString> values = placeholdersFor(session_.file().path, services_.discFolders);
    const std::optional<Path> image = discHolding(session_.file().path);
    values["disc"] = displayPath(image.value_or(pathOf(values["tree"]) / services_.discProgram));
    const QFileInfo program(profile.program);
    if ((profile.output + profile.arguments.join(' ')).contains("{program_folder}")) {
        const QFileInfo found(program.isAbsolute() ? profile.program
                                                   : QStandardPaths::findExecutable(profile.program));
        if (!found.isFile()) {
            fail("{}", tr("%1 was not found. Set its full path in Play › Profiles.")
                           .arg(profile.program)
                           .toStdString());
        }
        values["program_folder"] = found.absolutePath();
    }
    values["output"] = fillPlaceholders(profile.output, values);
    emit started();
    if (!profile.conversion.isEmpty()) {
        const Snapshot snapshot = session_.editor().history().current();
        const ConversionRequest request{profile.conversion.toStdString(), pathOf(values["output"])};
        if (std::ranges::count(snapshot->conversions(), request.name, &Conversion::name) == 0 ||
            !QDir::isAbsolutePath(values["output"])) {
            fail("{}", tr("The profile “%1” first writes “%2”, which needs a level that offers it and a full "
                          "path to write to.")
                           .arg(profile.name, profile.conversion)
                           .toStdString());
        }
        Report report;
        if (!runWithProgress(&window_, tr("Writing %1").arg(values["output"]),
                             [&](Progress& progress) { report = snapshot->convert(request, progress); })) {
            return;
        }
        emit printed(reportText(report, ReportTitles::OnEachLine));
    }
    QStringList arguments;
    for (const QString& argument : profile.arguments) {
        arguments << fillPlaceholders(argument, values);
    }
    emit printed("> " + profile.program + " " + arguments.join(' ') + "\n");
    process_.setWorkingDirectory(program.isAbsolute() ? program.absolutePath() : values["folder"]);
    process_.start(profile.program, arguments);
}

} // namespace trestle::ui
