#pragma once

#include "ui/files/file_commands.h"

#include <QVBoxLayout>
#include <QWidget>

namespace trestle::ui {

/// What the window shows with no level open: how to open one, recent files and the demos.
class StartPage : public QWidget {
    Q_OBJECT

public:
    StartPage(FileCommands& files, const Services& services);

protected:
    void showEvent(QShowEvent* event) override;

private:
    FileCommands& files_;
    QVBoxLayout* recent_;
};

} // namespace trestle::ui
