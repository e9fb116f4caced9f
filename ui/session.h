#pragma once

#include "core/editing/editor.h"
#include "core/editing/object_names.h"
#include "core/io/file.h"
#include "core/tools/tool_settings.h"
#include "ui/comparison.h"

namespace trestle::ui {

/// Where an open level came from, or was last saved.
struct LevelFile {
    Path path;
    std::optional<int> level;
    FileStamp stamp;
};

/// The window's editor with Qt signals. The panels know this, and not each other.
class Session : public QObject {
    Q_OBJECT

public:
    Session();

    bool isOpen() const { return editor_ != nullptr; }
    /// These two need a level to be open.
    Editor& editor() const { return *editor_; }
    const Document& document() const { return editor_->document(); }
    const LevelFile& file() const { return file_; }
    /// As in Summary; empty without a level.
    const QString& game() const { return game_; }
    const QString& title() const { return title_; }
    const QString& caution() const { return caution_; }
    bool hasSelection() const { return isOpen() && !editor_->selection().empty(); }
    bool hasSelected(const std::function<bool(const Kind&)>& ability) const;

    /// A null snapshot closes the level.
    void open(const Snapshot& snapshot, LevelFile file);
    void markSaved(const Snapshot& snapshot, LevelFile file);

    /// The name that the user has given it; empty if there is none.
    QString nameOf(Handle object) const;
    /// "Tower (tie/12)", or only the short ID.
    QString titleOf(Handle object) const;
    const NameMap& names() const { return names_.all(); }
    /// Writes the names at once, and is not an undo step. An empty name removes theirs.
    void rename(std::span<const Handle> objects, const QString& name);

    /// Returns why it was refused, which is also announced; nothing if it was not.
    QString perform(const QString& name, std::vector<Edit> edits);
    QString attempt(const std::function<void()>& work);

    /// Whether problems() is about the level as it is shown.
    bool isChecked() const { return isOpen() && checked_ == editor_->stage().snapshot(); }
    const std::vector<Problem>& problems() const { return problems_; }
    /// While this is set, problems() ends with Document::holes().
    bool findsHoles() const { return findsHoles_; }
    void setFindsHoles(bool finds);
    /// Selects and frames it, and draws its marks until the selection or the level changes.
    void showProblem(const Problem& problem);
    const Overlay& problemMarks() const { return problemMarks_; }

    // Checking also derives all that follows from an edit, on another thread. These never wait for it:
    // they give nothing until it is done, and checked() then says to ask again.

    /// The level as it is shown, to fill a table or a tree from.
    Snapshot derived() const;
    Overlay overlayOf(Handle object, const OverlayOptions& options) const;
    /// Only a read-only value is ever held back.
    std::optional<Value> valueOf(Handle object, const Property& property) const;

    /// One more folder or archive in which to look for textures and models, for every level of this window.
    void addAssetPlace(const Path& place);
    /// Loads those of the current step, on any thread.
    std::function<LoadedAssets(Progress&)> assetLoader();

    void changeView(const std::function<void(ViewSettings&)>& change);
    void changeCamera(const std::function<void(Camera&)>& change);
    /// The inspected part, or else the selection, or else the playable part of what is shown.
    void frameSelection();
    void showFirstView();

    const ToolSettings& tools() const { return tools_; }
    void changeTools(const std::function<void(ToolSettings&)>& change);
    const OverlayOptions& overlayOptions() const { return overlayOptions_; }
    void changeOverlays(const std::function<void(OverlayOptions&)>& change);

    const std::optional<Trace>& probe() const { return probe_; }
    void setProbeRay(const std::optional<Ray>& ray);

    Comparison& comparison() { return comparison_; }
    const Comparison& comparison() const { return comparison_; }

signals:
    /// Also when the level is closed. The former editor lives until this returns.
    void opened();
    void edited();
    void previewed();
    void selected();
    void restaged();
    void cameraMoved();
    void toolsChanged();
    void checked();
    void probed();
    void saved();
    void renamed();
    /// The file of names could not be read or written.
    void namesFailed(const QString& text);
    /// A panel has lost the control that had the keyboard, which goes back to the viewport.
    void focusReleased();
    /// Asks for the menu of what can be done with the selection, at a place on the screen.
    void contextMenuRequested(const QPoint& place);
    /// For the status bar.
    void announced(const QString& text, bool isRefusal);

private:
    void relay(Editor::Event event);
    void forgetUndoneNames();
    void useNamesFile(const QString& consequence, const std::function<void()>& work);
    void startCheck();
    void finishCheck(Snapshot snapshot, std::vector<Problem> problems);
    void startAssets();
    void showAssets(std::vector<Problem> problems);
    void appendAssetProblems();
    void startProbe(bool revealHit);

    std::unique_ptr<Editor> editor_;
    LevelFile file_;
    QString game_;
    QString title_;
    QString caution_;
    ObjectNames names_;
    std::shared_ptr<const Command> newestCommand_;
    ToolSettings tools_;
    OverlayOptions overlayOptions_;
    Snapshot checked_;
    std::vector<Problem> problems_;
    bool findsHoles_ = false;
    Overlay problemMarks_;
    std::optional<Ray> probeRay_;
    std::optional<Trace> probe_;
    Comparison comparison_;
    std::vector<Path> assetPlaces_;
    /// They follow the check's own in problems_.
    std::vector<Problem> assetProblems_;
    std::size_t checkProblemCount_ = 0;
    /// Set by the loading itself, whose result is dropped if an edit comes first.
    std::atomic<bool> hasNewAssets_ = false;
    LatestJob assetJob_;
    LatestJob checkJob_;
    LatestJob probeJob_;
};

} // namespace trestle::ui
