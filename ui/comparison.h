#pragma once

#include "core/base/lazy.h"
#include "core/editing/diff.h"
#include "ui/background_work.h"

namespace trestle::ui {

/// Keeps the differences between another level and the open one up to date.
class Comparison : public QObject {
    Q_OBJECT

public:
    struct Result {
        /// Whose objects the differences' newer handles are.
        Snapshot newer;
        std::vector<Difference> differences;
        /// With the marks of what was added.
        Overlay ghosts;
    };

    /// `newerScene` gives the scene of the level that is followed.
    explicit Comparison(std::function<const Scene&()> newerScene);

    /// A null `older` ends the comparison.
    void start(Snapshot older, QString name, const Snapshot& newer);
    void follow(const Snapshot& newer);

    bool isOn() const { return older_ != nullptr; }
    const QString& name() const { return name_; }
    /// Empty until the first is ready.
    const std::shared_ptr<const Result>& result() const { return result_; }
    /// Of an object of the other level. For a comparison that has a result.
    Box boundsOfGhost(Handle object) const;

signals:
    void changed();
    void failed(const QString& line);

private:
    std::function<const Scene&()> newerScene_;
    Snapshot older_;
    Lazy<Scene> olderScene_;
    QString name_;
    std::shared_ptr<const Result> result_ = std::make_shared<const Result>();
    LatestJob job_;
};

} // namespace trestle::ui
