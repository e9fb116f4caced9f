#include "tests/ui/test_window.h"

#include <QLabel>

namespace trestle::test {

class BudgetTest : public QObject {
    Q_OBJECT

private slots:
    void theStatusBarFollowsEditsAndTheSaveSaysWhatTheyCost() {
        TestWindow test(samplePath(courtSample));
        test.settle();
        const QLabel* budget = test.control<QLabel>("Budget");
        QCOMPARE(budget->text(), "Memory: +0.00 of 1.00 MB");
        test.editor().collision = BakedCollision::Stays;
        test.window.session().perform(
            "Duplicate", std::vector<Edit>(60, Duplicate{test.document().objects(0), {0, 0, 0}}));
        test.settle();
        QCOMPARE(budget->text(), "Memory: +1.15 of 1.00 MB, over budget");
        test.press("Ctrl+S");
        QVERIFY(std::ranges::any_of(test.window.findChildren<QLabel*>(), [](const QLabel* label) {
            return label->isVisible() && label->text().contains("made 2400 ties always visible");
        }));
        test.press("Ctrl+Z");
        test.settle();
        QCOMPARE(budget->text(), "Memory: +0.00 of 1.00 MB");
    }
};

TRESTLE_SUITE(BudgetTest)

} // namespace trestle::test

#include "budget_test.moc"
