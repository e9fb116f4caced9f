#include "ui/session.h"

#include "core/base/detail/work_scope.h"
#include "core/document/object_id.h"
#include "core/document/short_id.h"
#include "core/view/clear_view.h"
#include "core/view/first_view.h"
#include "core/view/view_probe.h"
#include "ui/widgets/labels.h"

namespace trestle::ui {

Session::Session() : comparison_([this]() -> const Scene& { return editor_->stage().scene(); }) {
    connect(&comparison_, &Comparison::failed, this,
            [this](const QString& line) { emit announced(line, true); });
    connect(&comparison_, &Comparison::changed, this, [this] {
        if (isOpen()) {
            emit restaged();
        }
    });
    probeJob_.onFailure = [this](const QString& line) { emit announced(line, true); };
    assetJob_.onFailure = probeJob_.onFailure;
    checkJob_.onFailure = [this](const QString& line) {
        finishCheck(editor_->history().current(),
                    {{Problem::Severity::Error, {}, "check", line.toStdString()}});
    };
}

bool Session::hasSelected(const std::function<bool(const Kind&)>& ability) const {
    return isOpen() && std::ranges::any_of(editor_->selection(), [&](Handle object) {
               return ability(kindOf(document(), object));
           });
}

void Session::open(const Snapshot& snapshot, LevelFile file) {
    comparison_.start(nullptr, {}, nullptr);
    Outline outline;
    outline.postponeSlowKinds();
    const std::unique_ptr<Editor> former =
        std::exchange(editor_, snapshot ? std::make_unique<Editor>(snapshot, outline) : nullptr);
    assetJob_.cancel();
    checkJob_.cancel();
    probeJob_.cancel();
    file_ = std::move(file);
    const Summary summary = snapshot ? snapshot->summary() : Summary();
    game_ = qtText(summary.game);
    title_ = qtText(summary.title);
    caution_ = qtText(summary.caution);
    checked_.reset();
    problems_.clear();
    assetProblems_.clear();
    checkProblemCount_ = 0;
    findsHoles_ = false;
    problemMarks_ = {};
    probeRay_.reset();
    probe_.reset();
    overlayOptions_ = {};
    for (const OverlayChoice& choice : snapshot ? snapshot->overlayChoices() : std::vector<OverlayChoice>()) {
        if (!choice.shownAtFirst) {
            overlayOptions_.switchedOff.push_back(choice.name);
        }
    }
    tools_.probing = tools_.editingPoints = tools_.selectingFaces = false;
    tools_.placedClass = {};
    newestCommand_ = editor_ ? editor_->history().steps().back().command : nullptr;
    names_ = snapshot ? ObjectNames(snapshot, file_.path, file_.level) : ObjectNames();
    if (former) {
        former->setListener({});
    }
    if (editor_) {
        LatestJob::holdAll();
        editor_->keepsSeams = true;
        editor_->setListener([this](Editor::Event event) { relay(event); });
        tools_.gridStep = editor_->stage().scene().gridStep;
        useNamesFile(tr("The names cannot be read, and their file will not be changed."),
                     [this] { names_.load(); });
        startCheck();
    }
    emit opened();
    emit toolsChanged();
}

void Session::markSaved(const Snapshot& snapshot, LevelFile file) {
    editor_->markSaved(snapshot);
    file_ = std::move(file);
    const NameMap before = names();
    useNamesFile(tr("The level was saved, but its names were not."),
                 [&] { names_.followSave(snapshot, file_.path); });
    emit saved();
    if (names() != before) {
        emit renamed();
    }
}

QString Session::nameOf(Handle object) const {
    const auto found = names().find(object);
    return found != names().end() ? qtText(found->second) : QString();
}

QString Session::titleOf(Handle object) const {
    const QString name = nameOf(object);
    const QString id = qtText(shortIdOf(document(), object));
    return name.isEmpty() ? id : name + " (" + id + ")";
}

void Session::rename(std::span<const Handle> objects, const QString& name) {
    if (!attempt([&] { names_.set(objects, name.toStdString()); }).isEmpty()) {
        return;
    }
    useNamesFile(tr("The name was not stored, and lasts only while the level is open."), [&] {
        names_.store();
        if (!std::ranges::all_of(objects, [this](Handle object) { return names_.isStored(object); })) {
            emit announced(tr("A new object's name is stored when the level is saved"), false);
        }
    });
    emit renamed();
}

void Session::forgetUndoneNames() {
    const std::vector<History::Step>& steps = editor_->history().steps();
    if (std::exchange(newestCommand_, steps.back().command) == steps.back().command) {
        return;
    }
    // A new step has dropped the undone ones, and may have given their objects' handles to others.
    std::vector<Handle> gone;
    for (const auto& named : names()) {
        const auto has = [&](const History::Step& step) { return step.snapshot->contains(named.first); };
        if (std::none_of(steps.begin(), steps.end() - 1, has)) {
            gone.push_back(named.first);
        }
    }
    names_.set(gone, "");
}

void Session::useNamesFile(const QString& consequence, const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        emit namesFailed(consequence + " " + qtText(error.what()));
    }
}

QString Session::perform(const QString& name, std::vector<Edit> edits) {
    return attempt([&] { editor_->perform({name.toStdString(), std::move(edits)}); });
}

QString Session::attempt(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const Error& error) {
        emit announced(qtText(error.what()), true);
        return qtText(error.what());
    }
}

void Session::setFindsHoles(bool finds) {
    findsHoles_ = finds;
    checked_.reset();
    problems_.clear();
    problemMarks_ = {};
    startCheck();
    emit checked();
}

void Session::showProblem(const Problem& problem) {
    const Handle subject = document().contains(problem.part) ? problem.part : problem.object;
    if (!document().contains(subject)) {
        return;
    }
    editor_->reveal(subject);
    problemMarks_ = problem.marks ? problem.marks() : Overlay();
    if (const Box marked = problemMarks_.bounds(); marked.isEmpty()) {
        frameSelection();
    } else {
        const float margin = editor_->stage().scene().gridStep;
        changeCamera([&](Camera& camera) {
            camera.frame(Box(marked.min().array() - margin, marked.max().array() + margin));
        });
    }
    emit restaged();
}

Snapshot Session::derived() const {
    return isChecked() ? checked_ : nullptr;
}

Overlay Session::overlayOf(Handle object, const OverlayOptions& options) const {
    return isChecked() ? checked_->overlay(object, options) : Overlay();
}

std::optional<Value> Session::valueOf(Handle object, const Property& property) const {
    const bool mayWait = property.set || isChecked();
    if (!mayWait && (editor_->isPreviewing() || property.detail)) {
        return std::nullopt;
    }
    try {
        const WorkScope scope({.mayWait = mayWait});
        return property.get(document(), object);
    } catch (const NotReady&) {
        return std::nullopt;
    }
}

void Session::changeView(const std::function<void(ViewSettings&)>& change) {
    editor_->restage([&](Stage& stage) { change(stage.settings); });
}

void Session::changeCamera(const std::function<void(Camera&)>& change) {
    change(editor_->camera);
    emit cameraMoved();
}

void Session::frameSelection() {
    const Handle part = editor_->inspected();
    const std::vector<Handle> framed = part ? std::vector{part} : editor_->selection();
    changeCamera([&](Camera& camera) {
        if (const auto view = clearViewOf(framed, editor_->stage(), editor_->picker(), camera)) {
            camera = *view;
        } else {
            camera.frame(playablePoints(editor_->stage()));
        }
    });
}

void Session::showFirstView() {
    changeCamera([&](Camera& camera) { camera = firstView(editor_->stage(), editor_->picker(), camera); });
}

void Session::changeTools(const std::function<void(ToolSettings&)>& change) {
    change(tools_);
    if (!tools_.probing && probeRay_) {
        setProbeRay({});
    }
    emit toolsChanged();
}

void Session::changeOverlays(const std::function<void(OverlayOptions&)>& change) {
    change(overlayOptions_);
    emit restaged();
}

void Session::setProbeRay(const std::optional<Ray>& ray) {
    // Not assigned whole, for which MinGW's g++ warns of an unset value.
    probeRay_.reset();
    if (ray) {
        probeRay_ = *ray;
    }
    startProbe(true);
}

void Session::relay(Editor::Event event) {
    switch (event) {
    case Editor::Event::Edited:
        forgetUndoneNames();
        problemMarks_ = {};
        if (tools_.placedClass && !document().contains(tools_.placedClass)) {
            changeTools([](ToolSettings& tools) { tools.placedClass = {}; });
        }
        startCheck();
        startProbe(false);
        comparison_.follow(editor_->history().current());
        emit edited();
        break;
    case Editor::Event::Previewed:
        emit previewed();
        break;
    case Editor::Event::Selected:
        problemMarks_ = {};
        emit selected();
        break;
    case Editor::Event::Restaged:
        emit restaged();
        break;
    }
}

void Session::startCheck() {
    checkJob_.start(
        [this, snapshot = editor_->history().current(), withHoles = findsHoles_](Progress& progress) {
            std::vector<Problem> problems = snapshot->problems(progress);
            if (withHoles) {
                std::ranges::move(snapshot->holes(progress), std::back_inserter(problems));
            }
            return [this, snapshot, found = std::move(problems)] { finishCheck(snapshot, found); };
        });
}

void Session::finishCheck(Snapshot snapshot, std::vector<Problem> problems) {
    problems_ = std::move(problems);
    checkProblemCount_ = problems_.size();
    checked_ = std::move(snapshot);
    appendAssetProblems();
    // Only now, because the panels wait for the check and nothing waits for a texture.
    startAssets();
    emit checked();
}

void Session::addAssetPlace(const Path& place) {
    if (std::ranges::count(assetPlaces_, place) == 0) {
        assetPlaces_.push_back(place);
    }
    if (isOpen()) {
        startAssets();
    }
}

std::function<LoadedAssets(Progress&)> Session::assetLoader() {
    return [this, snapshot = editor_->history().current(), places = assetPlaces_](Progress& progress) {
        LoadedAssets loaded = snapshot->loadAssets(places, progress);
        if (loaded.changesScene) {
            hasNewAssets_ = true;
        }
        return loaded;
    };
}

void Session::startAssets() {
    assetJob_.start([this, load = assetLoader()](Progress& progress) {
        return [this, found = load(progress).problems] { showAssets(found); };
    });
}

void Session::showAssets(std::vector<Problem> problems) {
    const bool rebuilds = hasNewAssets_.exchange(false);
    const bool listChanges =
        !std::ranges::equal(problems, assetProblems_, [](const Problem& first, const Problem& second) {
            return first.message == second.message && first.object == second.object;
        });
    assetProblems_ = std::move(problems);
    if (rebuilds) {
        editor_->restage(&Stage::rebuild);
    }
    // Otherwise a check is under way, and will list them.
    if ((rebuilds || listChanges) && checked_ == editor_->history().current()) {
        appendAssetProblems();
        emit checked();
    }
}

void Session::appendAssetProblems() {
    problems_.resize(checkProblemCount_);
    for (const Problem& problem : assetProblems_) {
        if (!problem.object || checked_->contains(problem.object)) {
            problems_.push_back(problem);
        }
    }
}

void Session::startProbe(bool revealHit) {
    probeJob_.cancel();
    if (std::exchange(probe_, std::nullopt)) {
        emit probed();
    }
    if (!probeRay_) {
        return;
    }
    probeJob_.start([this, revealHit, ray = *probeRay_, probe = ViewProbe(editor_->stage()),
                     snapshot = editor_->history().current()](Progress& /*progress*/) {
        return [this, revealHit, trace = probe.trace(*snapshot, ray)] {
            probe_ = trace;
            if (revealHit && trace.hit) {
                editor_->reveal(trace.hit->face ? trace.hit->face : trace.hit->object);
            }
            emit probed();
        };
    });
}

} // namespace trestle::ui
