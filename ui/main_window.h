#pragma once

#include "ui/actions/action_table.h"
#include "ui/files/file_commands.h"

#include <QMainWindow>

class QStackedWidget;
class QToolBar;

namespace trestle::ui {

class Menus;
class PanelDocks;
class Player;
class RecoveryKeeper;
class ViewportWidget;

/// Puts the parts together. What they do is theirs.
class MainWindow : public QMainWindow {
    Q_OBJECT

public:
    /// Whether to use and keep the user's layout, cameras, recent files and recovery files.
    enum class Memory { None, User };

    MainWindow(const Services& services, Memory memory);
    ~MainWindow() override;

    Session& session() { return session_; }
    FileCommands& files() { return files_; }
    const ActionTable& actionTable() const { return actions_; }
    ViewportWidget& viewport() { return *viewport_; }

    /// True if it has opened a level with recovered edits.
    bool offerRecovery();
    /// Waits until the level is checked and drawn. Null if the viewport cannot draw.
    QImage screenshot(bool viewportOnly);

protected:
    void closeEvent(QCloseEvent* event) override;
    /// Says why the command of a key is disabled.
    void keyPressEvent(QKeyEvent* event) override;
    void dragEnterEvent(QDragEnterEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    void buildCentre(const Services& services);
    void presentLevel();
    void rememberLevel();
    void showTitle();

    const Services& services_;
    Memory memory_;
    QString settingsNotice_;
    Session session_;
    NoticeBar* notices_;
    ViewportWidget* viewport_;
    FileCommands files_;
    ActionTable actions_;
    std::unique_ptr<Player> player_;
    std::unique_ptr<PanelDocks> panels_;
    std::unique_ptr<Menus> menus_;
    std::unique_ptr<RecoveryKeeper> recovery_;
    QStackedWidget* pages_ = nullptr;
    QToolBar* toolBar_ = nullptr;
};

} // namespace trestle::ui
