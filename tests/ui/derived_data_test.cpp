#include "core/base/lazy.h"
#include "tests/support/crate_document.h"
#include "tests/ui/test_window.h"

#include <QDeadlineTimer>
#include <QLabel>
#include <QThread>

namespace trestle::test {
namespace {

struct Derivations {
    std::atomic<bool> mayEnd = false;
    std::atomic<int> begun = 0;
    std::atomic<int> cancelled = 0;
    /// Whoever made or waited for the data on the window's thread has blocked it.
    std::atomic<bool> blockedWindow = false;
};

/// Its overlays, tree, table, budgets and "weight" need data that takes until the test lets it end.
class SlowDocument : public CrateDocument {
public:
    explicit SlowDocument(Derivations& derivations)
        : CrateDocument(slowKinds(), {{"a"}}), derivations_(derivations) {}

    std::unique_ptr<Document> clone() const override {
        auto copy = std::make_unique<SlowDocument>(*this);
        copy->weight_.reset();
        return copy;
    }

    std::vector<Problem> problems(Progress& /*progress*/) const override { return afterDeriving<Problem>(); }
    std::vector<Budget> budgets(Progress& /*progress*/) const override { return afterDeriving<Budget>(); }
    std::vector<Handle> innerParts(Handle /*object*/) const override { return afterDeriving<Handle>(); }
    Overlay overlay(Handle /*object*/, const OverlayOptions& /*options*/) const override {
        return {.lines = {{Vector3::Zero(), Vector3::Constant(static_cast<float>(weight()))}}};
    }

private:
    static std::vector<Kind> slowKinds() {
        const Property weight{.name = "weight",
                              .get =
                                  getterFor<SlowDocument>([](const SlowDocument& level, Handle /*object*/) {
                                      return level.weight();
                                  })};
        Kind crate = crateKind("class", "position");
        crate.properties.push_back(weight);
        crate.hasInnerTree = true;
        return {crate, {.name = "record", .title = "Records", .properties = {weight}, .tabular = true}};
    }

    template <typename Item>
    std::vector<Item> afterDeriving() const {
        weight();
        return {};
    }

    std::int64_t weight() const {
        if (QThread::currentThread() == qApp->thread() && WorkScope::current().mayWait &&
            !derivations_.mayEnd) {
            derivations_.blockedWindow = true;
            return 0;
        }
        return weight_.get([this] {
            ++derivations_.begun;
            try {
                for (const QDeadlineTimer limit(30000); !derivations_.mayEnd && !limit.hasExpired();) {
                    cancellationPoint();
                    QThread::msleep(1);
                }
            } catch (const Cancelled&) {
                ++derivations_.cancelled;
                throw;
            }
            return 4321;
        });
    }

    Derivations& derivations_;
    Lazy<std::int64_t> weight_;
};

} // namespace

class DerivedDataTest : public QObject {
    Q_OBJECT

private slots:
    void noPanelWaitsForIt() {
        Derivations derivations;
        TestWindow test({});
        ui::Session& session = test.window.session();
        session.open(std::make_shared<SlowDocument>(derivations), {});
        QTRY_VERIFY(derivations.begun > 0);
        test.editor().select({{0, 0}});
        QTest::qWait(100);
        const std::vector<Property>& properties = test.document().kinds()[0].properties;
        QVERIFY(!session.derived() && session.overlayOf({0, 0}, {}).lines.empty());
        QVERIFY(session.valueOf({0, 0}, properties[0]) && !session.valueOf({0, 0}, properties[2]));
        QVERIFY(!derivations.blockedWindow);

        derivations.mayEnd = true;
        QTRY_VERIFY(session.derived() != nullptr);
        QCOMPARE(session.overlayOf({0, 0}, {}).lines.size(), 1U);
        QVERIFY(std::ranges::any_of(test.window.findChildren<QLabel*>(),
                                    [](const QLabel* label) { return label->text().contains("321"); }));
        QCOMPARE(derivations.begun.load(), 1);
    }

    void anEditAndClosingCancelIt() {
        Derivations derivations;
        {
            ui::Session session;
            session.open(std::make_shared<SlowDocument>(derivations), {});
            ui::LatestJob::releaseAll();
            QTRY_COMPARE(derivations.begun.load(), 1);
            QCOMPARE(session.perform("Move", {SetProperty{{{0, 0}}, "position", Vector3(1, 2, 3)}}), "");
            QTRY_COMPARE(derivations.begun.load(), 2);
            QCOMPARE(derivations.cancelled.load(), 1);
        }
        QCOMPARE(derivations.cancelled.load(), 2);
    }
};

TRESTLE_SUITE(DerivedDataTest)

} // namespace trestle::test

#include "derived_data_test.moc"
