#include "core/base/text.h"
#include "ui/properties/pairs_table.h"
#include "ui/widgets/labels.h"

#include <QCoreApplication>
#include <QHeaderView>
#include <QKeyEvent>
#include <QTableWidget>

#include <bit>

namespace trestle::ui {
namespace {

class WordsTable : public QTableWidget {
    Q_DECLARE_TR_FUNCTIONS(WordsTable)

public:
    explicit WordsTable(SetElement set) : QTableWidget(0, 3), set_(std::move(set)) {
        setHorizontalHeaderLabels({tr("Integer"), tr("Float"), tr("Hexadecimal")});
        horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
        verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
        verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
        setTabKeyNavigation(false);
        connect(this, &QTableWidget::cellChanged, this, &WordsTable::setWord);
    }

    void showWords(const std::vector<Value>& values) {
        constexpr int shownRows = 10;
        const QSignalBlocker quiet(this);
        words_ = sharedPairs(values, 4096);
        setRowCount(static_cast<int>(words_.size()));
        QStringList offsets;
        for (int row = 0; row < rowCount(); ++row) {
            offsets << qtText(words_[row].key);
            for (int column = 0; column < columnCount(); ++column) {
                if (item(row, column) == nullptr) {
                    setItem(row, column, new QTableWidgetItem);
                }
                item(row, column)->setText(textOf(words_[row].value, column));
            }
        }
        setVerticalHeaderLabels(offsets);
        setFixedHeight(horizontalHeader()->sizeHint().height() + 2 * frameWidth() +
                       std::min(rowCount(), shownRows) * verticalHeader()->defaultSectionSize());
        setVisible(rowCount() > 0);
    }

protected:
    /// Typing starts an edit, so a digit or Delete must not reach the window's commands.
    bool event(QEvent* event) override {
        if (event->type() == QEvent::ShortcutOverride &&
            !static_cast<QKeyEvent*>(event)->modifiers().testAnyFlags(Qt::ControlModifier |
                                                                      Qt::AltModifier)) {
            event->accept();
            return true;
        }
        return QTableWidget::event(event);
    }

private:
    enum Column { AsInteger, AsFloat, AsHexadecimal };

    static QString textOf(const std::optional<std::string>& hexadecimal, int column) {
        if (!hexadecimal) {
            return tr("mixed");
        }
        const auto word = static_cast<std::uint32_t>(parseInteger(*hexadecimal).value_or(0));
        return column == AsInteger ? QString::number(std::bit_cast<std::int32_t>(word))
               : column == AsFloat ? qtText(fmt::format("{}", std::bit_cast<float>(word)))
                                   : qtText(*hexadecimal);
    }

    /// The column says how the text is meant: 2 is a float in one, and 10 is sixteen in another.
    void setWord(int row, int column) {
        const QString typed = item(row, column)->text().trimmed();
        std::string text = (column == AsFloat ? QString(typed).replace(',', '.') : typed).toStdString();
        if (const std::optional<double> number = parseNumber(text); number && column == AsFloat) {
            text = fmt::format("{:.9e}", *number);
        } else if (column == AsHexadecimal && !lowerCase(text).starts_with("0x")) {
            text.insert(0, "0x");
        }
        set_(std::string(words_[row].key), text);
    }

    SetElement set_;
    std::vector<SharedPair> words_;
};

} // namespace

PropertyEditor makeWordsTable(const Property& property, const SetElement& set) {
    auto* table = described(new WordsTable(set), propertyTitle(property),
                            WordsTable::tr("By offset in bytes. Double-click a word to set it"));
    return {table, [table](const std::vector<Value>& values) { table->showWords(values); }};
}

} // namespace trestle::ui
