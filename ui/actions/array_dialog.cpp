#include "ui/actions/array_dialog.h"

#include "core/document/object_id.h"
#include "core/editing/expression.h"
#include "core/tools/array_copies.h"
#include "core/view/clear_view.h"
#include "ui/actions/selection_commands.h"
#include "ui/viewport/viewport_widget.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"

#include <QButtonGroup>
#include <QDoubleSpinBox>
#include <QRadioButton>

namespace trestle::ui {
namespace {

/// Reads what any number field does, and can also be stepped.
class ExpressionSpinBox : public QDoubleSpinBox {
public:
    QValidator::State validate(QString& text, int& /*position*/) const override {
        const std::optional<double> number = evaluate(text.toStdString());
        return number && *number >= minimum() && *number <= maximum() ? QValidator::Acceptable
                                                                      : QValidator::Intermediate;
    }
    double valueFromText(const QString& text) const override {
        return evaluate(text.toStdString()).value_or(value());
    }
    QString textFromValue(double number) const override { return QString::number(number + 0.0, 'g', 10); }
    void fixup(QString& /*text*/) const override {}
};

class ArrayDialog : public FormDialog {
    Q_DECLARE_TR_FUNCTIONS(ArrayDialog)

public:
    explicit ArrayDialog(const Menus::Parts& parts)
        : FormDialog(&parts.window, tr("Array")), session_(parts.session), viewport_(parts.viewport),
          selection_(session_.editor().selection()), objects_(session_.editor().selected(beingCopied.has)),
          placedPivot_(session_.editor().pivot) {
        setObjectName("arrayDialog");
        setAttribute(Qt::WA_DeleteOnClose);
        addShapes();
        addFields();
        delay_.setSingleShot(true);
        delay_.setInterval(30);
        connect(&delay_, &QTimer::timeout, this, &ArrayDialog::preview);
        followSession(parts.actions);
        suggest();
        count_->setFocus();
        count_->selectAll();
    }

    void done(int result) override {
        if (result == Accepted && !perform()) {
            return;
        }
        delete std::exchange(following_, nullptr);
        // The fields change once more as they lose the focus.
        delay_.disconnect(this);
        viewport_.showOtherPivot(std::nullopt);
        if (isPicking_ && session_.isOpen()) {
            viewport_.endClickTool();
        }
        if (session_.isOpen()) {
            session_.editor().cancelPreview();
        }
        FormDialog::done(result);
        viewport_.setFocus();
    }

private:
    using Fields = std::array<QDoubleSpinBox*, 3>;

    void addShapes() {
        auto* row = new QHBoxLayout;
        const auto add = [&](ArrayShape shape, const QString& text, const QString& help) {
            QRadioButton* button = described(new QRadioButton(text), plainActionText(text), help);
            shapes_.addButton(button, static_cast<int>(shape));
            button->setChecked(shape == ArrayShape::Line);
            row->addWidget(button);
        };
        add(ArrayShape::Line, tr("&Line"), tr("A row"));
        add(ArrayShape::Arc, tr("&Arc"), tr("Around a pivot, as a ring or a part of one"));
        add(ArrayShape::Spiral, tr("&Spiral"), tr("Around a pivot and upwards, as a stair"));
        row->addStretch();
        form->addRow(tr("Shape"), row);
        connect(&shapes_, &QButtonGroup::idClicked, this, &ArrayDialog::suggest);
    }

    QDoubleSpinBox* makeField(const QString& name, const QString& help, double step) {
        QDoubleSpinBox* field = described(new ExpressionSpinBox, name, help);
        field->setDecimals(4);
        field->setRange(-1e7, 1e7);
        field->setSingleStep(step);
        connect(field, &QDoubleSpinBox::valueChanged, &delay_, qOverload<>(&QTimer::start));
        return field;
    }

    QHBoxLayout* makeVectorRow(Fields& fields, const QString& name, const QString& help) {
        auto* row = new QHBoxLayout;
        for (int axis = 0; axis < 3; ++axis) {
            const QString letter(QChar("XYZ"[axis]));
            row->addWidget(plainLabel(letter));
            row->addWidget(fields[axis] = makeField(name + " " + letter, help, session_.tools().gridStep / 4),
                           1);
        }
        return row;
    }

    void addFields() {
        count_ = makeField(
            tr("Copies"),
            tr("How many copies, besides the selection; at most %L1 new objects").arg(arrayLimit), 1);
        count_->setDecimals(0);
        count_->setMinimum(1);
        form->addRow(tr("&Copies"), count_);
        form->addRow(tr("Step"),
                     stepRow_ = makeVectorRow(step_, tr("Step"), tr("From each copy to the next")));
        form->addRow(tr("&Turn (°)"),
                     turn_ = makeField(tr("Turn"),
                                       tr("Degrees from each copy to the next; negative is clockwise"), 5));
        form->addRow(tr("&Rise"), rise_ = makeField(tr("Rise"), tr("The height from each copy to the next"),
                                                    session_.tools().gridStep / 10));
        form->addRow(tr("Pivot"), pivotRow_ = makeVectorRow(pivot_, tr("Pivot"),
                                                            tr("The point that the copies turn about")));
        for (QDoubleSpinBox* field : pivot_) {
            connect(field, &QDoubleSpinBox::valueChanged, this, [this] { isPivotChosen_ = true; });
        }
        pick_ = makeButton(tr("Pick the Pivot"), tr("Click a surface in the viewport"), this, [this] {
            isPicking_ = true;
            viewport_.askForPoint(tr("Click where the pivot goes"), [this](const Vector3& point) {
                isPicking_ = false;
                showVector(pivot_, point.cast<double>());
                preview();
                bringIntoView();
                activateWindow();
            });
        });
        pick_->setAutoDefault(false);
        form->addRow(QString(), pick_);
        form->addRow(summary_ = hintLabel({}));
        summary_->setAccessibleName(tr("Array summary"));
    }

    void followSession(ActionTable& actions) {
        for (const auto signal : {&Session::opened, &Session::edited}) {
            connect(&session_, signal, following_, [this] {
                if (!isPerforming_) {
                    reject();
                }
            });
        }
        // Queued, so that every panel has seen the stray click before it is taken back.
        connect(
            &session_, &Session::selected, following_,
            [this] {
                if (session_.editor().selection() != selection_) {
                    session_.editor().select(selection_);
                    emit session_.announced(tr("Close the Array dialog to select something else"), true);
                    delay_.start();
                }
            },
            Qt::QueuedConnection);
        connect(&session_, &Session::toolsChanged, following_, [this] {
            const std::optional<Vector3> pivot = session_.editor().pivot;
            if (std::exchange(placedPivot_, pivot) != pivot && pivot) {
                showVector(pivot_, pivot->cast<double>());
            }
        });
        // A drag that was cancelled has taken the preview with it.
        connect(&session_, &Session::previewed, following_, [this] {
            if (!session_.editor().isPreviewing() && isValid_) {
                delay_.start();
            }
        });
        // Other commands must see the level without the preview.
        connect(&actions, &ActionTable::aboutToRun, following_, [this] {
            session_.editor().cancelPreview();
            delay_.stop();
        });
        for (const ActionTable::Entry& entry : actions.entries()) {
            connect(entry.action, &QAction::triggered, following_, [this] { delay_.start(); });
        }
    }

    static void showVector(const Fields& fields, const Eigen::Vector3d& vector) {
        for (int axis = 0; axis < 3; ++axis) {
            fields[axis]->setValue(vector[axis]);
        }
    }

    static Eigen::Vector3d vectorIn(const Fields& fields) {
        return {fields[0]->value(), fields[1]->value(), fields[2]->value()};
    }

    ArrayShape shape() const { return static_cast<ArrayShape>(shapes_.checkedId()); }

    /// Fills in what suits the shape. A count or a pivot that the user has chosen stays.
    void suggest() {
        const ArrayRequest suggested = suggestedArray(session_.editor(), objects_, shape());
        if (!isVisible()) {
            count_->setValue(static_cast<double>(suggested.count));
        }
        showVector(step_, suggested.step);
        turn_->setValue(suggested.degrees);
        rise_->setValue(suggested.step[suggested.upAxis]);
        if (!isPivotChosen_) {
            showVector(pivot_, suggested.pivot);
            isPivotChosen_ = false;
        }
        const bool turns = shape() != ArrayShape::Line;
        form->setRowVisible(stepRow_, !turns);
        form->setRowVisible(turn_, turns);
        form->setRowVisible(rise_, shape() == ArrayShape::Spiral);
        form->setRowVisible(pivotRow_, turns);
        form->setRowVisible(pick_, turns);
        preview();
        bringIntoView();
    }

    ArrayRequest request() const {
        const int upAxis = session_.editor().camera.upAxis;
        const bool turns = shape() != ArrayShape::Line;
        return {std::llround(count_->value()),
                turns ? Eigen::Vector3d(Eigen::Vector3d::Unit(upAxis) * rise_->value()) : vectorIn(step_),
                turn_->value(),
                vectorIn(pivot_),
                upAxis,
                isPivotChosen_ || placedPivot_.has_value()};
    }

    std::vector<Handle> originalsAndCopies() const {
        const Document& before = *session_.editor().history().current();
        std::vector<Handle> objects = session_.document().changedSince(before);
        std::erase_if(objects, [&](Handle object) {
            return !object || before.contains(object) || !kindOf(before, object).copyable;
        });
        objects.insert(objects.end(), objects_.begin(), objects_.end());
        return objects;
    }

    /// Frames the original and the preview, unless all of it is in view.
    void bringIntoView() {
        Editor& editor = session_.editor();
        // A long row must not leave the camera far from a compact spiral.
        const bool isOurView = framedFrom_ && framedFrom_->second == editor.camera.position;
        const Camera start = isOurView ? framedFrom_->first : editor.camera;
        const std::vector<Handle> shown = originalsAndCopies();
        const auto isInView = [&](const Vector3& point) {
            const std::optional<Vector2> pixel = start.pixelOf(point);
            return pixel && Eigen::AlignedBox2f(Vector2::Zero(), start.viewSize).contains(*pixel);
        };
        session_.changeCamera([&](Camera& camera) {
            camera = std::ranges::all_of(editor.stage().pointsOf(shown), isInView)
                         ? start
                         : clearViewOf(shown, editor.stage(), editor.picker(), start).value_or(start);
        });
        framedFrom_.emplace(start, editor.camera.position);
    }

    Command command() const {
        return arrayCommand(*session_.editor().history().current(), objects_, request());
    }

    void preview() {
        delay_.stop();
        if (viewport_.isBusy()) {
            // A drag may be showing a preview of its own.
            delay_.start();
            return;
        }
        const ArrayRequest array = request();
        viewport_.showOtherPivot(
            shape() == ArrayShape::Line ? std::nullopt : std::optional<Vector3>(array.pivot.cast<float>()));
        try {
            session_.editor().preview(command().edits);
            isValid_ = true;
            summary_->setText(tr("%L1 in all, with the original").arg(array.count + 1) +
                              qtText(skippedNote(session_.editor(), beingCopied)));
        } catch (const Error& error) {
            isValid_ = false;
            session_.editor().cancelPreview();
            summary_->setText(tr("This array cannot be made: %1").arg(qtText(error.what())));
        }
        findChild<QDialogButtonBox*>()->button(QDialogButtonBox::Ok)->setEnabled(isValid_);
        resize(width(), layout()->totalHeightForWidth(width()));
    }

    bool perform() {
        isPerforming_ = true;
        session_.editor().cancelPreview();
        const bool changed = performOnSelection(session_, beingCopied,
                                                [this](const std::vector<Handle>&) { return command(); });
        isPerforming_ = false;
        if (!changed) {
            preview();
        }
        return changed;
    }

    Session& session_;
    ViewportWidget& viewport_;
    std::vector<Handle> selection_;
    std::vector<Handle> objects_;
    std::optional<Vector3> placedPivot_;
    /// The receiver of the session's signals, which must stop as soon as the dialog closes.
    QObject* following_ = new QObject(this);
    /// The user's camera, and where bringIntoView() has moved it.
    std::optional<std::pair<Camera, Vector3>> framedFrom_;
    QButtonGroup shapes_;
    QDoubleSpinBox* count_ = nullptr;
    QDoubleSpinBox* turn_ = nullptr;
    QDoubleSpinBox* rise_ = nullptr;
    Fields step_ = {};
    Fields pivot_ = {};
    QLayout* stepRow_ = nullptr;
    QLayout* pivotRow_ = nullptr;
    QPushButton* pick_ = nullptr;
    QLabel* summary_ = nullptr;
    QTimer delay_;
    bool isValid_ = false;
    bool isPivotChosen_ = false;
    bool isPicking_ = false;
    bool isPerforming_ = false;
};

} // namespace

void showArrayDialog(const Menus::Parts& parts) {
    for (QDialog* open : parts.window.findChildren<QDialog*>("arrayDialog")) {
        if (open->isVisible()) {
            open->activateWindow();
            return;
        }
    }
    parts.viewport.endClickTool();
    auto* dialog = new ArrayDialog(parts);
    dialog->adjustSize();
    // Over the panels, and not over the preview.
    dialog->move(parts.window.mapToGlobal(QPoint(parts.window.width() - dialog->width() - 8,
                                                 parts.viewport.mapTo(&parts.window, QPoint()).y())));
    dialog->show();
}

} // namespace trestle::ui
