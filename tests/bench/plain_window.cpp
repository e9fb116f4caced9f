#include "tests/bench/plain_window.h"

#include <QTest>

namespace trestle::bench {
namespace {

constexpr const char* plainVertexShader = R"(
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec4 color;
layout(location = 3) in mat4 placement;
uniform mat4 worldToClip;
out vec2 place;
out vec4 light;
void main() {
    gl_Position = worldToClip * (placement * vec4(position, 1.0));
    place = uv;
    light = color * vec4(2.0, 2.0, 2.0, 1.0);
})";

constexpr const char* plainFragmentShader = R"(
in vec2 place;
in vec4 light;
uniform sampler2D image;
out vec4 pixel;
void main() {
    pixel = texture(image, place) * light;
#if CUT_OUT
    if (pixel.a < 0.25) {
        discard;
    }
#endif
})";

auto textureKey(const Material& material) {
    return std::tuple(material.texture.get(), material.clampU, material.clampV);
}

} // namespace

struct PlainWindow::Geometry {
    std::vector<Vector3> positions;
    std::vector<Vector2> uvs;
    std::vector<Color> colors;
    std::vector<std::uint32_t> indices;

    Geometry& add(const Mesh& mesh, const Affine& transform = Affine::Identity()) {
        for (const std::uint32_t index : mesh.indices) {
            indices.push_back(positions.size() + index);
        }
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            positions.emplace_back(transform * mesh.positions[vertex]);
            uvs.push_back(mesh.uvs.empty() ? Vector2(0, 0) : mesh.uvs[vertex]);
            colors.push_back(mesh.colors.empty() ? Color{128, 128, 128} : mesh.colors[vertex]);
        }
        return *this;
    }
};

PlainWindow::PlainWindow(const QSize& size) {
    setSurfaceType(OpenGLSurface);
    setFormat(QSurfaceFormat::defaultFormat());
    resize(size);
    show();
    expect(QTest::qWaitForWindowExposed(this, 60000) && context_.create() && context_.makeCurrent(this),
           "the plain window has OpenGL");
    initializeOpenGLFunctions();
    programs_ = {makeProgram(false), makeProgram(true)};
}

std::vector<PlainWindow::Call> PlainWindow::prepare(const Scene& scene, std::span<const DrawnNode> nodes) {
    context_.makeCurrent(this);
    const std::vector<Matrix4> once{Matrix4::Identity()};
    std::vector<Call> calls;
    std::map<const Mesh*, std::vector<Matrix4>> placed;
    std::map<decltype(textureKey({})), std::pair<Material, Geometry>> merged;
    for (const DrawnNode& drawn : nodes) {
        const Node& node = scene.nodes[drawn.node];
        for (const Mesh& mesh : node.model->lods[drawn.detail.lod].meshes) {
            if (scene.layers[node.layer].sky) {
                calls.push_back(makeCall(mesh.material, Geometry().add(mesh, node.transform), once));
                calls.back().sky = true;
                calls.back().cutOut = false;
            } else if (scene.layers[node.layer].instanced) {
                placed[&mesh].push_back(node.transform.matrix());
            } else {
                auto& [material, geometry] = merged[textureKey(mesh.material)];
                material = mesh.material;
                geometry.add(mesh, node.transform);
            }
        }
    }
    for (const auto& [mesh, placements] : placed) {
        calls.push_back(makeCall(mesh->material, Geometry().add(*mesh), placements));
    }
    for (const auto& [key, group] : merged) {
        calls.push_back(makeCall(group.first, group.second, once));
    }
    std::ranges::stable_sort(calls, {}, &Call::cutOut);
    return calls;
}

void PlainWindow::draw(std::span<const Call> calls, const Camera& camera, const Box& extent) {
    context_.makeCurrent(this);
    glViewport(0, 0, qRound(width() * devicePixelRatio()), qRound(height() * devicePixelRatio()));
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    const Matrix4 worldToClip = camera.viewProjection(extent);
    // Around the camera, and at a depth that is never clipped.
    Matrix4 skyToClip = worldToClip;
    skyToClip.col(3).setZero();
    skyToClip.row(2).setZero();
    for (const Call* last = nullptr; const Call& call : calls) {
        if (last == nullptr || last->sky != call.sky || last->cutOut != call.cutOut) {
            const GLuint program = programs_[call.cutOut ? 1 : 0];
            glUseProgram(program);
            glUniformMatrix4fv(glGetUniformLocation(program, "worldToClip"), 1, GL_FALSE,
                               (call.sky ? skyToClip : worldToClip).data());
            glEnable(call.sky ? GL_BLEND : GL_DEPTH_TEST);
            glDisable(call.sky ? GL_DEPTH_TEST : GL_BLEND);
        }
        glBindTexture(GL_TEXTURE_2D, call.texture);
        glBindVertexArray(call.vertexArray);
        glDrawElementsInstanced(GL_TRIANGLES, call.indices, GL_UNSIGNED_INT, nullptr, call.instances);
        last = &call;
    }
    context_.swapBuffers(this);
}

GLuint PlainWindow::makeProgram(bool cutOut) {
    const GLuint program = glCreateProgram();
    for (const auto& [stage, source] :
         {std::pair(GL_VERTEX_SHADER, plainVertexShader), {GL_FRAGMENT_SHADER, plainFragmentShader}}) {
        std::array<const char*, 3> parts{"#version 330 core\n#define CUT_OUT ", cutOut ? "1" : "0", source};
        const GLuint shader = glCreateShader(stage);
        glShaderSource(shader, parts.size(), parts.data(), nullptr);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    expect(linked != 0, "the plain shaders link");
    return program;
}

template <typename Element>
void PlainWindow::addBuffer(GLenum target, const std::vector<Element>& elements) {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, elements.size() * sizeof(Element), elements.data(), GL_STATIC_DRAW);
}

PlainWindow::Call PlainWindow::makeCall(const Material& material, const Geometry& geometry,
                                        const std::vector<Matrix4>& placements) {
    Call call{.indices = static_cast<GLsizei>(geometry.indices.size()),
              .instances = static_cast<GLsizei>(placements.size())};
    std::tie(call.texture, call.cutOut) = textureOf(material);
    glGenVertexArrays(1, &call.vertexArray);
    glBindVertexArray(call.vertexArray);
    addBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices);
    addBuffer(GL_ARRAY_BUFFER, geometry.positions);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, 0, nullptr);
    addBuffer(GL_ARRAY_BUFFER, geometry.uvs);
    glVertexAttribPointer(1, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    addBuffer(GL_ARRAY_BUFFER, geometry.colors);
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, 0, nullptr);
    addBuffer(GL_ARRAY_BUFFER, placements);
    for (GLuint column = 0; column < 4; ++column) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
        const auto* offset = reinterpret_cast<const void*>(column * sizeof(Eigen::Vector4f));
        glVertexAttribPointer(3 + column, 4, GL_FLOAT, GL_FALSE, sizeof(Matrix4), offset);
        glVertexAttribDivisor(3 + column, 1);
    }
    for (GLuint attribute = 0; attribute < 7; ++attribute) {
        glEnableVertexAttribArray(attribute);
    }
    return call;
}

std::pair<GLuint, bool> PlainWindow::textureOf(const Material& material) {
    std::pair<GLuint, bool>& made = textures_[textureKey(material)];
    if (made.first == 0) {
        const Image image = material.texture ? *material.texture : Image{{}, 1, 1, {{255, 255, 255}}};
        made.second = std::ranges::any_of(image.pixels, [](Color texel) { return texel.a < 64; });
        glGenTextures(1, &made.first);
        glBindTexture(GL_TEXTURE_2D, made.first);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, image.width, image.height, 0, GL_RGBA, GL_UNSIGNED_BYTE,
                     image.pixels.data());
        glGenerateMipmap(GL_TEXTURE_2D);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, material.clampU ? GL_CLAMP_TO_EDGE : GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, material.clampV ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    }
    return made;
}

} // namespace trestle::bench
