#include "ui/panels/class_thumbnails.h"

#include "core/document/object_id.h"
#include "core/view/preview.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/lod_preview.h"

#include <QAbstractItemView>
#include <QComboBox>
#include <QGuiApplication>
#include <QStyledItemDelegate>

#include <set>

namespace trestle::ui {
namespace {

/// Only painting asks for a picture. Layout, which visits every row, keeps the room for it.
class ThumbnailDelegate : public QStyledItemDelegate {
public:
    ThumbnailDelegate(QObject* parent, int side, std::function<QIcon(const QModelIndex&)> request)
        : QStyledItemDelegate(parent), side_(side), request_(std::move(request)) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option,
               const QModelIndex& index) const override {
        painted_ = request_(index);
        QStyledItemDelegate::paint(painter, option, index);
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        option->features |= QStyleOptionViewItem::HasDecoration;
        option->decorationSize = {side_, side_};
        option->icon = painted_;
    }

private:
    int side_;
    std::function<QIcon(const QModelIndex&)> request_;
    mutable QIcon painted_;
};

} // namespace

QImage drawThumbnail(const Document& level, Handle placedClass, int side) {
    const Node node = level.classNode(placedClass).value_or(Node());
    // Twice the size, for smooth edges and dense screens.
    const Vector2 size = Vector2::Constant(2 * ClassThumbnails::largestSide);
    return qtImage(drawPreview(node, {}, cameraOnClass(node, size)))
        .scaled(side, side, Qt::IgnoreAspectRatio, Qt::SmoothTransformation);
}

ClassThumbnails& ClassThumbnails::of(Session& session) {
    auto* shared = session.findChild<ClassThumbnails*>();
    return *(shared != nullptr ? shared : new ClassThumbnails(session));
}

ClassThumbnails::ClassThumbnails(Session& session) : QObject(&session), session_(session) {
    QPixmap clear(largestSide, largestSide);
    clear.fill(Qt::transparent);
    blank_ = clear;
    job_.onFailure = [this](const QString& line) {
        finish({});
        emit session_.announced(line, true);
    };
    const auto adoptLevel = [this] {
        shown_ = session_.isOpen() ? session_.editor().history().current() : nullptr;
        forget([](Handle /*placedClass*/) { return true; });
    };
    connect(&session, &Session::opened, this, adoptLevel);
    connect(&session, &Session::edited, this, &ClassThumbnails::followEdit);
    adoptLevel();
}

QIcon ClassThumbnails::request(Handle placedClass) {
    if (const auto found = icons_.find(placedClass); found != icons_.end()) {
        return found->second;
    }
    if (shown_ && shown_->contains(placedClass) && std::ranges::count(drawing_, placedClass) == 0) {
        std::erase(wanted_, placedClass);
        wanted_.push_back(placedClass);
        drawWanted();
    }
    return blank_;
}

void ClassThumbnails::decorate(QAbstractItemView* view, int side,
                               std::function<Handle(const QModelIndex&)> classAt) {
    view->setItemDelegate(
        new ThumbnailDelegate(view, side, [this, classAt = std::move(classAt)](const QModelIndex& index) {
            return request(classAt(index));
        }));
    connect(this, &ClassThumbnails::changed, view, [view] { view->viewport()->update(); });
}

void ClassThumbnails::forget(const std::function<bool(Handle)>& isStale) {
    job_.cancel();
    wanted_.clear();
    drawing_.clear();
    std::erase_if(icons_, [&](const auto& drawn) { return isStale(drawn.first); });
    emit changed();
}

void ClassThumbnails::followEdit() {
    const Snapshot before = std::exchange(shown_, session_.editor().history().current());
    const auto modelIn = [](const Snapshot& level, Handle object) {
        return level->contains(object) ? level->classNode(object).value_or(Node()).model : nullptr;
    };
    std::set<Handle> reshaped;
    for (const Handle object : shown_->changedSince(*before)) {
        if (object && isClassKind(*shown_, object.kind) &&
            (!shown_->contains(object) || modelIn(before, object) != modelIn(shown_, object))) {
            reshaped.insert(object);
        }
    }
    if (!reshaped.empty()) {
        forget([&](Handle placedClass) { return reshaped.contains(placedClass); });
    }
}

void ClassThumbnails::drawWanted() {
    // The earlier ones may have been scrolled past. Those that were not are asked for again.
    constexpr std::ptrdiff_t batchLimit = 24;
    if (!drawing_.empty() || wanted_.empty()) {
        return;
    }
    drawing_.assign(wanted_.end() - std::min(batchLimit, std::ssize(wanted_)), wanted_.end());
    wanted_.clear();
    job_.start([this, level = shown_, classes = drawing_,
                side = qRound(largestSide * qGuiApp->devicePixelRatio())](Progress& progress) {
        QList<QImage> pictures;
        for (const Handle placedClass : classes) {
            progress.report(0);
            pictures << drawThumbnail(*level, placedClass, side);
        }
        return [this, pictures] { finish(pictures); };
    });
}

void ClassThumbnails::finish(const QList<QImage>& pictures) {
    for (qsizetype index = 0; index < std::ssize(drawing_); ++index) {
        icons_[drawing_[index]] =
            index < pictures.size() ? QIcon(QPixmap::fromImage(pictures[index])) : blank_;
    }
    drawing_.clear();
    drawWanted();
    emit changed();
}

void showClassThumbnails(QComboBox* box, Session& session, std::uint32_t classKind) {
    ClassThumbnails& thumbnails = ClassThumbnails::of(session);
    // The chooser can outlive its level by a moment.
    const auto classAt = [box, &session, classKind, kinds = &session.document().kinds()](int row) {
        return row >= 0 && session.isOpen() && &session.document().kinds() == kinds
                   ? session.document().findByKey(classKind, box->itemData(row).toString().toStdString())
                   : Handle();
    };
    QStringList labels;
    for (int row = 0; row < box->count(); ++row) {
        labels << box->itemText(row);
    }
    const auto showNames = [box, &session, classAt, labels] {
        for (int row = 0; row < labels.size(); ++row) {
            const QString name = session.nameOf(classAt(row));
            box->setItemText(row, name.isEmpty() ? labels[row] : name + " (" + labels[row] + ")");
        }
    };
    const auto showCurrent = [box, &thumbnails, classAt] {
        if (const Handle current = classAt(box->currentIndex())) {
            box->setItemIcon(box->currentIndex(), thumbnails.request(current));
        }
    };
    box->setMaxVisibleItems(8);
    box->setIconSize({24, 24});
    thumbnails.decorate(box->view(), 48,
                        [classAt](const QModelIndex& index) { return classAt(index.row()); });
    QObject::connect(&session, &Session::renamed, box, showNames);
    QObject::connect(&thumbnails, &ClassThumbnails::changed, box, showCurrent);
    QObject::connect(box, &QComboBox::currentIndexChanged, box, showCurrent);
    showNames();
    showCurrent();
}

} // namespace trestle::ui
