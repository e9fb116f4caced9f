#pragma once

#include "ui/files/file_commands.h"

#include <QProcess>

namespace trestle::ui {

/// Saves the level and starts an emulator or a game on it.
class Player : public QObject {
    Q_OBJECT

public:
    Player(QWidget& window, Session& session, FileCommands& files, const Services& services);
    ~Player() override;

    void play();
    void stop();
    bool editProfiles();

signals:
    void started();
    /// What the program prints, and what becomes of it.
    void printed(const QString& text);

private:
    QString game() const;
    void start(const PlayProfile& profile);

    QWidget& window_;
    Session& session_;
    FileCommands& files_;
    const Services& services_;
    QProcess process_;
};

} // namespace trestle::ui
