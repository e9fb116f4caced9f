#include "ui/actions/selection_commands.h"

#include "ui/widgets/labels.h"

namespace trestle::ui {
namespace {

std::vector<Handle> objectsInEdits(const std::vector<Edit>& edits) {
    std::vector<Handle> objects;
    for (const Edit& edit : edits) {
        std::visit(
            [&](const auto& each) {
                if constexpr (requires { each.objects; }) {
                    objects.insert(objects.end(), each.objects.begin(), each.objects.end());
                }
            },
            edit);
    }
    return objects;
}

} // namespace

bool performOnSelection(Session& session, const Ability& ability,
                        const std::function<Command(const std::vector<Handle>&)>& make,
                        const Shortfall& shortfall) {
    bool changed = false;
    session.attempt([&] {
        Editor& editor = session.editor();
        const std::vector<Handle> able = editor.selected(ability.has);
        if (able.empty()) {
            fail("{}", Session::tr("Nothing changed: the selection %1").arg(ability.lack).toStdString());
        }
        const Command command = make(able);
        std::string skipped = skippedNote(editor, ability);
        if (!shortfall.leftOut.isEmpty() && !command.edits.empty()) {
            skipped += skippedNote(editor.document(), objectsExcept(able, objectsInEdits(command.edits)),
                                   shortfall.leftOut.toStdString());
        }
        changed = editor.perform(command);
        if (!changed) {
            const QString reason = shortfall.unchanged.isEmpty() ? "" : ": " + shortfall.unchanged;
            emit session.announced(Session::tr("Nothing changed") + reason + qtText(skipped), true);
        } else if (!skipped.empty()) {
            emit session.announced(qtText(command.name + skipped), true);
        }
    });
    return changed;
}

void performOnSelection(Session& session, const Ability& ability, const QString& verb,
                        const std::vector<Edit>& edits, const Shortfall& shortfall) {
    const auto make = [&](const std::vector<Handle>& able) {
        const std::vector<Handle> edited = objectsExcept(able, objectsExcept(able, objectsInEdits(edits)));
        return Command{verb.toStdString() + " " + describeObjects(session.document(), edited), edits};
    };
    performOnSelection(session, ability, make, shortfall);
}

std::function<bool()> whereAnyKind(const Session& session, std::function<bool(const Kind&)> wanted) {
    return [&session, wanted = std::move(wanted)] {
        return session.isOpen() && std::ranges::any_of(session.document().kinds(), wanted);
    };
}

std::function<bool()> whereAble(const Session& session, const Ability& ability) {
    return [&session, has = whereAnyKind(session, ability.has)] { return !session.isOpen() || has(); };
}

std::function<bool()> whereClasses(const Session& session) {
    return whereAnyKind(session, [](const Kind& kind) { return kind.classKind.has_value(); });
}

} // namespace trestle::ui
