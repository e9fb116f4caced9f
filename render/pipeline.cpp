#include "render/pipeline.h"

#include "core/view/guides.h"
#include "render/nodes.h"

#include <QMatrix4x4>
#include <QUrl>
#include <QWindow>
#include <Qt3DRender/QBlendEquation>
#include <Qt3DRender/QBlendEquationArguments>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QDepthTest>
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
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechnique>
#include <Qt3DRender/QViewport>

namespace trestle::render {

using namespace Qt3DRender;

namespace {

QVector3D shaderVector(const Vector3& vector) {
    return {vector.x(), vector.y(), vector.z()};
}

/// Faces with more `depthOffset` lose against lines and faces that lie in them.
QEffect* makeEffect(Qt3DCore::QNode* parent, const QString& vertexShader, const QString& fragmentShader,
                    float depthOffset) {
    auto* effect = new QEffect;
    auto* technique = new QTechnique(effect);
    technique->graphicsApiFilter()->setApi(QGraphicsApiFilter::OpenGL);
    technique->graphicsApiFilter()->setProfile(QGraphicsApiFilter::CoreProfile);
    technique->graphicsApiFilter()->setMajorVersion(3);
    technique->graphicsApiFilter()->setMinorVersion(3);
    auto* pass = new QRenderPass(technique);
    auto* program = new QShaderProgram(pass);
    program->setVertexShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/" + vertexShader)));
    program->setFragmentShaderCode(QShaderProgram::loadSource(QUrl("qrc:/shaders/" + fragmentShader)));
    pass->setShaderProgram(program);
    auto* offset = new QPolygonOffset(pass);
    offset->setScaleFactor(depthOffset);
    offset->setDepthSteps(4 * depthOffset);
    pass->addRenderState(offset);
    // Uniforms outlast a draw call, so every effect states the value that dots override.
    effect->addParameter(new QParameter("pull", 0.0F));
    technique->addRenderPass(pass);
    effect->addTechnique(technique);
    return attached(effect, parent);
}

QMaterial* makeMaterial(QEffect* effect) {
    auto* material = new QMaterial;
    material->setEffect(effect);
    return attached(material, effect->parentNode());
}

struct Branch {
    QLayer* layer;
    QDepthTest::DepthFunction depthTest = QDepthTest::LessOrEqual;
    /// Below 0 it is opaque, and writes depth.
    float opacity = -1;
    QVector4D wireColor;
};

QRenderStateSet* addBranch(QFrameGraphNode* parent, const Branch& branch) {
    auto* filter = new QLayerFilter(parent);
    filter->addLayer(branch.layer);
    auto* uniforms = new QRenderPassFilter(filter);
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
        auto* blend = new QBlendEquationArguments;
        blend->setSourceRgb(QBlendEquationArguments::SourceAlpha);
        blend->setDestinationRgb(QBlendEquationArguments::OneMinusSourceAlpha);
        blend->setSourceAlpha(QBlendEquationArguments::Zero);
        blend->setDestinationAlpha(QBlendEquationArguments::One);
        states->addRenderState(blend);
        states->addRenderState(new QBlendEquation);
        states->addRenderState(new QNoDepthMask);
        auto* dotSize = new QPointSize;
        dotSize->setSizeMode(QPointSize::Programmable);
        states->addRenderState(dotSize);
    }
    return states;
}

} // namespace

QVector3D shaderColor(Color color) {
    return QVector3D(color.r, color.g, color.b) / 255;
}

Pipeline::Pipeline(Qt3DCore::QEntity* root, QWindow* window)
    : solids(new QLayer(root)), sceneLines(new QLayer(root)), overlays(new QLayer(root)),
      onTop(new QLayer(root)), root_(root),
      instancedEffect_(makeEffect(root, "instanced.vert", "instanced.frag", 1)),
      overlayMaterial_(makeMaterial(makeEffect(root, "colored.vert", "overlay.frag", 0))),
      dotMaterial_(makeMaterial(overlayMaterial_->effect())) {
    dotMaterial_->addParameter(new QParameter("pull", 0.02F));
    auto* settings = new QRenderSettings(root);
    settings->setRenderPolicy(QRenderSettings::OnDemand);
    auto* surface = new QRenderSurfaceSelector(settings);
    surface->setSurface(window);
    uniformHolder_ = new QTechniqueFilter(new QViewport(surface));
    addBranches(uniformHolder_);
    settings->setActiveFrameGraph(surface);
    root->addComponent(settings);

    setUniform("selectionColor", shaderColor(selectionColor));
    for (std::size_t lod = 0; lod < lodColors.size(); ++lod) {
        setUniform(QString("lodColor%1").arg(lod), shaderColor(lodColors[lod]));
    }
}

void Pipeline::addBranches(QFrameGraphNode* parent) {
    clear_ = new QClearBuffers(addBranch(parent, {solids}));
    clear_->setBuffers(QClearBuffers::ColorDepthBuffer);

    QRenderStateSet* wireframe =
        addBranch(parent, {solids, QDepthTest::LessOrEqual, 1, {0.93F, 0.96F, 1, 0.5F}});
    auto* asLines = new QRasterMode;
    asLines->setRasterMode(QRasterMode::Lines);
    wireframe->addRenderState(asLines);
    noWireframe_ = new QNoDraw(wireframe);

    addBranch(parent, {sceneLines, QDepthTest::LessOrEqual, 1});
    addBranch(parent, {overlays, QDepthTest::Greater, 0.3F});
    addBranch(parent, {overlays, QDepthTest::LessOrEqual, 1});
    capture_ = new QRenderCapture(addBranch(parent, {onTop, QDepthTest::Always, 1}));
}

void Pipeline::setView(const Camera& camera, const Box& content, const ViewSettings& settings) {
    const Matrix4 byRows = camera.viewProjection(content).transpose();
    setUniform("worldToClip", QMatrix4x4(byRows.data()));
    setUniform("eye", shaderVector(camera.position));
    setUniform("towardsLight",
               camera.upAxis == 2 ? QVector3D(0.48F, -0.3F, 0.82F) : QVector3D(0.48F, 0.82F, 0.3F));
    const Eigen::Vector4f plane = settings.section ? settings.section->equation() : Eigen::Vector4f::UnitW();
    setUniform("section", QVector4D(plane.x(), plane.y(), plane.z(), plane.w()));
    setUniform("fixedMorph", settings.isDetailFixed() ? settings.morph : -1.0F);
    setUniform("lodTint", settings.tintByLod ? 0.8F : 0.0F);
    noWireframe_->setEnabled(!settings.wireframe);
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

QMaterial* Pipeline::mergedMaterial(int precedence) {
    QMaterial*& material = mergedMaterials_[precedence];
    if (material == nullptr) {
        material = makeMaterial(
            makeEffect(root_, "colored.vert", "merged.frag", std::max(2.0F - 0.5F * precedence, 0.5F)));
    }
    return material;
}

} // namespace trestle::render
