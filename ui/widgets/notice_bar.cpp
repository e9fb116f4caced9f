#include "ui/widgets/notice_bar.h"

#include "ui/look/icons.h"
#include "ui/widgets/labels.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace trestle::ui {

NoticeBar::NoticeBar()
    : symbol_(plainLabel()), text_(plainLabel()),
      answer_(makeButton(tr("Answer"), tr("Carry out what this notice suggests"), this, [this] {
          hide();
          std::exchange(answered_, {})();
      })) {
    setObjectName("notice");
    text_->setWordWrap(true);
    auto* dismiss = described(new QToolButton, tr("Dismiss"), tr("Close this notice"));
    dismiss->setIcon(icon("close"));
    dismiss->setAutoRaise(true);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 4, 4);
    row->addWidget(symbol_);
    row->addWidget(text_, 1);
    row->addWidget(answer_);
    row->addWidget(dismiss);
    hide();
}

void NoticeBar::showNotice(const QString& text, const QString& answer, std::function<void()> answered) {
    present(true, text, answer, std::move(answered));
}

void NoticeBar::showSuccess(const QString& text, const QString& answer, std::function<void()> answered) {
    present(false, text, answer, std::move(answered));
}

QString NoticeBar::text() const {
    return text_->text();
}

void NoticeBar::present(bool warns, const QString& text, const QString& answer,
                        std::function<void()> answered) {
    // A plain notice that has not been dismissed may not have been read.
    const bool adds = !isHidden() && answer_->isHidden() && !text_->text().contains(text);
    text_->setText(adds ? text_->text() + "\n" + text : text);
    isWarning_ = warns || (adds && isWarning_);
    setStyleSheet(isWarning_ ? "#notice { background: rgba(232, 177, 58, 70); }"
                             : "#notice { background: rgba(42, 157, 118, 70); }");
    symbol_->setPixmap(icon(isWarning_ ? "warning" : "success").pixmap(18));
    answered_ = std::move(answered);
    answer_->setVisible(!answer.isEmpty());
    answer_->setText(answer);
    answer_->setAccessibleName(answer);
    show();
}

} // namespace trestle::ui
