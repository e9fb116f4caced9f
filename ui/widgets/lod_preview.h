#pragma once

#include "core/document/value.h"
#include "core/scene/scene.h"
#include "core/view/camera.h"

#include <QCheckBox>
#include <QCoreApplication>
#include <QLabel>
#include <QSlider>

namespace trestle::ui {

/// A camera that frames a class in a picture of that size.
Camera cameraOnClass(const Node& node, const Vector2& size, float yaw = Camera().yaw, int upAxis = 2);

/// A model's LODs side by side, with sliders to morph and turn them and a heat map of the morph gap.
class LodPreview : public QWidget {
    Q_DECLARE_TR_FUNCTIONS(LodPreview)

public:
    /// Slow for a large model, and safe on any thread.
    struct Subject {
        Subject() = default;
        explicit Subject(Node shown);

        Node node;
        /// By LOD and face.
        std::vector<std::vector<float>> gaps;
    };

    explicit LodPreview(int upAxis = 2);

    void setSubject(Subject subject);

private:
    static constexpr std::size_t pictureCount = 3;

    float fullHeat() const;
    void draw();

    int upAxis_;
    Subject subject_;
    std::array<QLabel*, pictureCount> pictures_{};
    std::array<QLabel*, pictureCount> captions_{};
    QSlider* morph_;
    QSlider* turn_;
    QCheckBox* heat_;
};

} // namespace trestle::ui
