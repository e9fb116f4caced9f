#include "ui/panels/panels.h"
#include "ui/play/player.h"
#include "ui/widgets/labels.h"

#include <QFontDatabase>
#include <QPlainTextEdit>

namespace trestle::ui {

QWidget* makeOutputPanel(Player& player) {
    auto* text = described(new QPlainTextEdit, Player::tr("Output"),
                           Player::tr("The output of the program that Play started"));
    text->setReadOnly(true);
    text->setTabChangesFocus(true);
    text->setFrameShape(QFrame::NoFrame);
    text->setMaximumBlockCount(5000);
    text->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
    text->setPlaceholderText(Player::tr("Play saves the level and starts an emulator or the game on it"));
    QObject::connect(&player, &Player::started, text, &QPlainTextEdit::clear);
    QObject::connect(&player, &Player::printed, text, [text](const QString& printed) {
        text->moveCursor(QTextCursor::End);
        text->insertPlainText(printed);
    });
    return text;
}

} // namespace trestle::ui
