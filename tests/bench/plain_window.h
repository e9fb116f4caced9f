#pragma once

#include "core/view/drawn_nodes.h"

#include <QOpenGLContext>
#include <QOpenGLExtraFunctions>
#include <QWindow>

#include <map>

namespace trestle::bench {

/// The baseline of a frame: OpenGL 3.3 with nothing around it. It draws textured triangles, a call for each
/// mesh of a class and each material of the rest, with no morph, palette, fog or marks. All is uploaded
/// beforehand, and freed with the context.
class PlainWindow : public QWindow, private QOpenGLExtraFunctions {
public:
    struct Call {
        GLuint vertexArray = 0;
        GLuint texture = 0;
        GLsizei indices = 0;
        GLsizei instances = 0;
        bool cutOut = false;
        bool sky = false;
    };

    /// Returns once it is on screen.
    explicit PlainWindow(const QSize& size);

    std::string rendererName() { return reinterpret_cast<const char*>(glGetString(GL_RENDERER)); }
    std::vector<Call> prepare(const Scene& scene, std::span<const DrawnNode> nodes);
    void draw(std::span<const Call> calls, const Camera& camera, const Box& extent);

private:
    struct Geometry;

    GLuint makeProgram(bool cutOut);
    Call makeCall(const Material& material, const Geometry& geometry, const std::vector<Matrix4>& placements);
    std::pair<GLuint, bool> textureOf(const Material& material);
    template <typename Element>
    void addBuffer(GLenum target, const std::vector<Element>& elements);

    QOpenGLContext context_;
    /// Opaque, and cut out.
    std::array<GLuint, 2> programs_{};
    /// With whether it has holes.
    std::map<std::tuple<const Image*, bool, bool>, std::pair<GLuint, bool>> textures_;
};

} // namespace trestle::bench
