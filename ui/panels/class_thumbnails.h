#pragma once

#include "ui/session.h"

#include <QIcon>

#include <map>

class QAbstractItemView;
class QComboBox;

namespace trestle::ui {

/// The pictures of the open level's classes. Each is drawn on another thread when it is first asked for.
class ClassThumbnails : public QObject {
    Q_OBJECT

public:
    static constexpr int largestSide = 72;

    /// All the lists of a session share one.
    static ClassThumbnails& of(Session& session);

    /// Blank until it is drawn.
    QIcon request(Handle placedClass);
    bool isDrawn(Handle placedClass) const { return icons_.contains(placedClass); }

    /// Gives each row of a view the picture of its class, when the row is painted.
    void decorate(QAbstractItemView* view, int side, std::function<Handle(const QModelIndex&)> classAt);

signals:
    /// Some have been drawn or dropped.
    void changed();

private:
    explicit ClassThumbnails(Session& session);

    void forget(const std::function<bool(Handle)>& isStale);
    void followEdit();
    void drawWanted();
    void finish(const QList<QImage>& pictures);

    Session& session_;
    Snapshot shown_;
    QIcon blank_;
    std::map<Handle, QIcon> icons_;
    std::vector<Handle> wanted_;
    std::vector<Handle> drawing_;
    LatestJob job_;
};

/// Safe on any thread.
QImage drawThumbnail(const Document& level, Handle placedClass, int side);

/// Adds pictures and names to a chooser whose items have the number of a class of that kind as their data.
void showClassThumbnails(QComboBox* box, Session& session, std::uint32_t classKind);

} // namespace trestle::ui
