#include "ui/widgets/notice_bar.h"

#include "ui/look/icons.h"
#include "ui/widgets/labels.h"

#include <QHBoxLayout>
#include <QToolButton>

namespace trestle::ui {

NoticeBar::NoticeBar()
    : text_(plainLabel()),
      answer_(makeButton(tr("Answer"), tr("Carry out what this notice suggests"), this, [this] {
          hide();
          std::exchange(answered_, {})();
      })) {
    setObjectName("notice");
    setStyleSheet("#notice { background: rgba(232, 177, 58, 70); }");
    text_->setWordWrap(true);
    auto* dismiss = described(new QToolButton, tr("Dismiss"), tr("Close this notice"));
    dismiss->setIcon(icon("close"));
    dismiss->setAutoRaise(true);
    connect(dismiss, &QToolButton::clicked, this, &QWidget::hide);
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins(10, 4, 4, 4);
    row->addWidget(text_, 1);
    row->addWidget(answer_);
    row->addWidget(dismiss);
    hide();
}

void NoticeBar::showNotice(const QString& text, const QString& answer, std::function<void()> answered) {
    // A plain notice that has not been dismissed may not have been read.
    const bool adds = !isHidden() && answer_->isHidden() && !text_->text().contains(text);
    text_->setText(adds ? text_->text() + "\n" + text : text);
    answered_ = std::move(answered);
    answer_->setVisible(!answer.isEmpty());
    answer_->setText(answer);
    answer_->setAccessibleName(answer);
    show();
}

} // namespace trestle::ui
