#include "render/pipeline.h"

#include "core/view/guides.h"
#include "render/nodes.h"

#include <QFile>
#include <QMatrix4x4>
#include <QWindow>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QClipPlane>
#include <Qt3DRender/QDepthTest>
#include <Qt3DRender/QFilterKey>
#include <Qt3DRender/QGraphicsApiFilter>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QNoDepthMask>
#include <Qt3DRender/QPointSize>
#include <Qt3DRender/QPolygonOffset>
#include <Qt3DRender/QRasterMode>
#include <Qt3DRender/QRenderPass>
#include <Qt3DRender/QRenderPassFilter>
#include <Qt3DRender/QRenderSettings>
#include <Qt3DRender/QRenderStateSet>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QSortPolicy>
#include <Qt3DRender/QStencilOperation>
#include <Qt3DRender/QStencilOperationArguments>
#include <Qt3DRender/QStencilTest>
#include <Qt3DRender/QStencilTestArguments>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QViewport>

namespace trestle::render {

using namespace Qt3DRender;

namespace {

QVector3D shaderVector(const Vector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

QByteArray shaderSource(const QString& name) {
    QFile file(":/shaders/" + name);
    expect(file.open(QIODevice::ReadOnly), "the shaders are compiled in");
    return file.readAll();
}

/// What every shader starts with: its version, the colours that the core names, and the marks.
QByteArray shaderPreamble() {
    std::string text = "#version 330 core\n";
    for (const auto& [name, color] : {std::pair("selectionColor", selectionColor),
                                      {"occlusionColor", occlusionColor},
                                      {"highlightColor", highlightColor},
                                      {"skippedColor", skippedColor},
                                      {"lodColor0", lodColors[0]},
                                      {"lodColor1", lodColors[1]},
                                      {"lodColor2", lodColors[2]}}) {
        text += fmt::format("const vec3 {} = vec3({}, {}, {}) / 255.0;\n", name, color.r, color.g, color.b);
    }
    return QByteArray::fromStdString(text) + shaderSource("marks.glsl");
}

/// A branch takes the passes that have its key. Qt3D prepares a command for each pass that a branch takes,
/// whatever the layer, so the keys save most of its work.
QFilterKey* passKey(const char* name) {
    auto* key = new QFilterKey;
    key->setName(name);
    key->setValue(true);
    return key;
}

std::vector<QRenderState*> blending() {
    auto* blend = new QBlendEquationArguments;
    blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
    blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
    blend->setSourceAlpha(QBlendEquationArguments::Zero);
    blend->setDestinationAlpha(QBlendEquationArguments::One);
    return {blend, new QBlendEquation, new QNoDepthMask};
}

QEffect* makeEffect(QShaderProgram* program, std::initializer_list<const char*> keys,
                    const std::vector<QRenderState*>& states = {}) {
    auto* effect = new QEffect;
    auto* technique = new QTechnique(effect);
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    auto* pass = new QRenderPass(technique);
    pass->setShaderProgram(program);
    for (const char* key : keys) {
        pass->addFilterKey(passKey(key));
    }
    for (QRenderState* state : states) {
        pass->addRenderState(state);
    }
    technique->addRenderPass(pass);
    effect->addTechnique(technique);
    return attached(effect, program->parentNode());
}

/// Its faces lose against lines, and against faces of a higher precedence, that lie in them.
QEffect* makeSolidEffect(QShaderProgram* program, int precedence, std::vector<QRenderState*> states = {}) {
    const float amount = std::max(2.0F - 0.5F * static_cast<float>(precedence), 0.5F);
    auto* offset = new QPolygonOffset;
    offset->setScaleFactor(amount);
    states.push_back(offset);
    QEffect* effect = makeEffect(program, {"solid", "wire"}, states);
    // For faces seen head on. OpenGL's own constant offset is too fine to count in a deep buffer.
    effect->addParameter(new QParameter("depthBias", amount * 1e-6F));
    return effect;
}

QStencilTest* stencilTest(QStencilTestArguments::StencilFunction function) {
    auto* test = new QStencilTest;
    for (QStencilTestArguments* side : {test->front(), test->back()}) {
        side->setStencilFunction(function);
        side->setReferenceValue(1);
        side->setComparisonMask(1);
    }
    return test;
}

std::vector<QRenderState*> stencilWriting() {
    auto* operation = new QStencilOperation;
    for (QStencilOperationArguments* side : {operation->front(), operation->back()}) {
        side->setAllTestsPassOperation(QStencilOperationArguments::Replace);
        side->setDepthTestFailureOperation(QStencilOperationArguments::Replace);
    }
    // With a depth test that always fails, nothing else is written.
    auto* never = new QDepthTest;
    never->setDepthFunction(QDepthTest::Never);
    return {stencilTest(QStencilTestArguments::Always), operation, never};
}

/// Uniforms outlast a draw call, so each material states all that any user of its program sets.
QMaterial* makeMaterial(QEffect* effect, const QVariantMap& uniforms) {
    auto* material = new QMaterial;
    material->setEffect(effect);
    for (const QString& name : uniforms.keys()) {
        material->addParameter(new QParameter(name, uniforms[name]));
    }
    return attached(material, effect->parentNode());
}

struct Branch {
    QLayer* layer;
    const char* key;
    QDepthTest::DepthFunction depthTest = QDepthTest::LessOrEqual;
    /// Below 0 it is opaque, and writes depth.
    float opacity = -1;
    /// Its alpha is above 0 for the wireframe.
    QVector4D wireColor;
};

QFrameGraphNode* addBranch(QFrameGraphNode* parent, const Branch& branch) {
    auto* filter = new QLayerFilter(parent);
    filter->addLayer(branch.layer);
    auto* uniforms = new QRenderPassFilter(filter);
    uniforms->addMatch(passKey(branch.key));
    uniforms->addParameter(new QParameter("opacity", branch.opacity));
    uniforms->addParameter(new QParameter("wireColor", branch.wireColor));
    auto* states = new QRenderStateSet(uniforms);
    auto* depthTest = new QDepthTest;
    depthTest->setDepthFunction(branch.depthTest);
    states->addRenderState(depthTest);
    auto* bothSides = new QCullFace;
    bothSides->setMode(QCullFace::NoCulling);
    states->addRenderState(bothSides);
    if (branch.opacity >= 0) {
        for (QRenderState* state : blending()) {
            states->addRenderState(state);
        }
        auto* dotSize = new QPointSize;
        dotSize->setSizeMode(QPointSize::Programmable);
        states->addRenderState(dotSize);
    }
    if (branch.wireColor.w() > 0) {
        auto* asLines = new QRasterMode;
        asLines->setRasterMode(QRasterMode::Lines);
        states->addRenderState(asLines);
    }
    auto* byTurn = new QSortPolicy(states);
    byTurn->setSortTypes(QList{QSortPolicy::FrontToBack});
    return byTurn;
}

} // namespace

QVector3D shaderColor(Color color) {
    return QVector3D(color.r, color.g, color.b) / 255;
}

Pipeline::Pipeline(Qt3DCore::QEntity* root, QWindow* window)
    : solids(new QLayer(root)), sceneLines(new QLayer(root)), overlays(new QLayer(root)),
      onTop(new QLayer(root)), root_(root),
      overlayMaterial_(
          makeMaterial(makeEffect(program("colored.vert", "overlay.frag"), {"overlay"}), {{"pull", 0.0F}})),
      dotMaterial_(makeMaterial(overlayMaterial_->effect(), {{"pull", 0.02F}})),
      strokeMaterial_(makeMaterial(makeEffect(program("stroke.vert", "overlay.frag"), {"overlay"}),
                                   {{"strokeWidth", 3.0F}})),
      maskMaterial_(
          makeMaterial(makeEffect(program("colored.vert", "overlay.frag"), {"solid"}, stencilWriting()),
                       {{"pull", 0.0F}})),
      outlineMaterial_(makeMaterial(makeEffect(program("stroke.vert", "overlay.frag"), {"overlay"},
                                               {stencilTest(QStencilTestArguments::NotEqual)}),
                                    {{"strokeWidth", 5.5F}})) {
    auto* settings = new QRenderSettings(root);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    auto* surface = new QRenderSurfaceSelector(settings);
    surface->setSurface(window);
    uniformHolder_ = new QTechniqueFilter(new QViewport(surface));
    addBranches(uniformHolder_);
    settings->setActiveFrameGraph(surface);
    root->addComponent(settings);
}

QShaderProgram* Pipeline::program(const QString& vertexShader, const QString& fragmentShader,
                                  const QByteArray& option) {
    QShaderProgram*& made = programs_[{vertexShader, fragmentShader, option}];
    if (made == nullptr) {
        const QByteArray shared =
            fragmentShader == "surface.frag" ? shaderSource("surface.vert") : QByteArray();
        QByteArray start = shaderPreamble();
        if (!option.isEmpty()) {
            start += "#define " + option + "\n";
        }
        made = new QShaderProgram;
        made->setVertexShaderCode(start + shared + shaderSource(vertexShader));
        made->setFragmentShaderCode(start + shaderSource(fragmentShader));
        attached(made, root_);
    }
    return made;
}

void Pipeline::addBranches(QFrameGraphNode* parent) {
    clear_ = new QClearBuffers(addBranch(parent, {solids, "solid"}));
    clear_->setBuffers(QClearBuffers::ColorDepthStencilBuffer);
    noSolids_ = new QNoDraw(clear_);
    noWireframe_ =
        new QNoDraw(addBranch(parent, {solids, "wire", QDepthTest::LessOrEqual, 1, {0.93F, 0.96F, 1, 0.5F}}));
    addBranch(parent, {sceneLines, "overlay", QDepthTest::LessOrEqual, 1});
    addBranch(parent, {overlays, "overlay", QDepthTest::Greater, 0.35F});
    addBranch(parent, {overlays, "overlay", QDepthTest::LessOrEqual, 1});
    capture_ = new QRenderCapture(addBranch(parent, {onTop, "overlay", QDepthTest::Always, 1}));
}

void Pipeline::setView(const Camera& camera, const Box& content, const ViewSettings& settings) {
    const Matrix4 byRows = camera.viewProjection(content).transpose();
    setUniform("worldToClip", QMatrix4x4(byRows.data()));
    setUniform("viewSize", QVector2D(camera.viewSize.x(), camera.viewSize.y()));
    setUniform("eye", shaderVector(camera.position));
    setUniform("towardsLight",
               camera.upAxis == 2 ? QVector3D(0.48F, -0.3F, 0.82F) : QVector3D(0.48F, 0.82F, 0.3F));
    const Eigen::Vector4f plane = settings.section ? settings.section->equation() : Eigen::Vector4f::UnitW();
    setUniform("section", QVector4D(plane.x(), plane.y(), plane.z(), plane.w()));
    setUniform("fixedMorph", settings.isDetailFixed() ? settings.morph : -1.0F);
    noWireframe_->setEnabled(!settings.wireframe);
    for (QCullFace* state : culling_) {
        state->setMode(settings.backfaceCulling ? QCullFace::Back : QCullFace::NoCulling);
    }
}

void Pipeline::setFog(const Camera& camera, const std::optional<Fog>& fog) {
    const Fog used = fog.value_or(Fog{.farDistance = 1});
    const float span = used.farDistance - used.nearDistance;
    setUniform("fogPlane", QVector4D(shaderVector(camera.forward()),
                                     camera.depthOf(Vector3::Zero()) - used.nearDistance) /
                               span);
    setUniform("fogColor", shaderColor(used.color));
    setUniform("clearness", QVector2D(used.nearClearness, used.farClearness));
}

void Pipeline::setUniform(const QString& name, const QVariant& value) {
    QParameter*& parameter = uniforms_[name];
    if (parameter == nullptr) {
        parameter = new QParameter(name, value);
        uniformHolder_->addParameter(parameter);
    }
    parameter->setValue(value);
}

void Pipeline::forceFrame() {
    setUniform("forcedFrames", ++forcedFrames_);
}

QMaterial* Pipeline::mergedMaterial(const Layer& layer) {
    QEffect* effect = mergedEffect(layer, false);
    QMaterial*& material = mergedMaterials_[effect];
    if (material == nullptr) {
        material = makeMaterial(effect, {});
    }
    return material;
}

QEffect* Pipeline::mergedEffect(const Layer& layer, bool textured) {
    QEffect*& effect =
        mergedEffects_[{layer.precedence, layer.oneSided, layer.translucent, layer.marksBacks, textured}];
    if (effect == nullptr) {
        std::vector<QRenderState*> states = layer.translucent ? blending() : std::vector<QRenderState*>();
        if (layer.oneSided) {
            states.push_back(culling_.emplace_back(new QCullFace));
        }
        effect = makeSolidEffect(program("colored.vert", "merged.frag", textured ? "TEXTURED" : ""),
                                 layer.precedence, states);
        effect->addParameter(new QParameter("pull", layer.translucent ? 0.015F : 0.0F));
        effect->addParameter(new QParameter("layerOpacity", layer.translucent ? 0.5F : 1.0F));
        effect->addParameter(new QParameter("marksBacks", layer.marksBacks));
    }
    return effect;
}

QMaterial* Pipeline::screenMaterial(QAbstractTexture* texture) {
    return makeMaterial(makeEffect(program("screen.vert", "unlit.frag"), {"overlay"}),
                        {{"image", QVariant::fromValue(texture)}});
}

QEffect* Pipeline::texturedEffect(const Layer& layer, bool cutOut) {
    QShaderProgram* shaders = layer.sky ? program("sky.vert", "unlit.frag")
                                        : program(layer.instanced ? "instanced.vert" : "textured.vert",
                                                  "surface.frag", cutOut ? "CUT_OUT" : "");
    QEffect*& effect = texturedEffects_[{shaders, layer.precedence}];
    if (effect == nullptr) {
        effect = layer.sky ? makeEffect(shaders, {"solid"}, blending())
                           : makeSolidEffect(shaders, layer.precedence, {new QClipPlane});
    }
    return effect;
}

} // namespace trestle::render
