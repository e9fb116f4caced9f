#include "ui/actions/bookmark_actions.h"

#include "ui/settings.h"

namespace trestle::ui {

void addBookmarkMenu(ActionTable& actions, Session& session) {
    constexpr int bookmarkCount = 4;
    const auto whenOpen = [&session] { return session.isOpen(); };
    const auto keyOf = [](int number) { return QString("F%1").arg(5 + number); };
    actions.beginSubmenu(Session::tr("Camera Book&marks"));
    for (int number = 1; number <= bookmarkCount; ++number) {
        const auto go = [&session, number] {
            session.changeCamera([&](Camera& camera) {
                if (!recallBookmark(session.file(), number, camera)) {
                    emit session.announced(
                        Session::tr("This level has no bookmark %1. Set Bookmark %1 stores the view")
                            .arg(number),
                        true);
                }
            });
        };
        actions.add({QString("bookmark.go%1").arg(number),
                     Session::tr("Go to Bookmark &%1").arg(number),
                     Session::tr("Return to the stored view"),
                     keyOf(number),
                     {},
                     go,
                     whenOpen});
    }
    actions.addSeparator();
    for (int number = 1; number <= bookmarkCount; ++number) {
        const auto set = [&session, number] {
            rememberBookmark(session.file(), number, session.editor().camera);
            emit session.announced(Session::tr("Stored the view as bookmark %1").arg(number), false);
        };
        actions.add({QString("bookmark.set%1").arg(number),
                     Session::tr("Set Bookmark %1").arg(number),
                     Session::tr("Store the view for this level"),
                     "Shift+" + keyOf(number),
                     {},
                     set,
                     whenOpen});
    }
    actions.endSubmenu();
}

} // namespace trestle::ui
