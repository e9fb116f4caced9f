#pragma once

#include "core/view/view_settings.h"

#include <QColor>
#include <QVector3D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QCullFace>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QShaderProgram>
#include <Qt3DRender/QTechniqueFilter>

#include <map>

class QWindow;

namespace trestle::render {

QVector3D shaderColor(Color color);

/// The frame graph, the shaders and the uniforms that all draw calls share. In order it draws the solids, the
/// sky where they leave room, translucent layers, the wireframe, the overlays (faintly where hidden), and
/// what lies on top.
class Pipeline {
public:
    Pipeline(Qt3DCore::QEntity* root, QWindow* window);

    void setView(const Camera& camera, const Box& content, const ViewSettings& settings);
    void setFog(const Camera& camera, const std::optional<Fog>& fog);
    void setBackground(const QColor& color) { clear_->setClearColor(color); }
    void setUniform(const QString& name, const QVariant& value);
    /// Qt3D draws only after a change, and cannot know that the window has lost its picture.
    void forceFrame();
    void showSolids(bool shown) { noSolids_->setEnabled(!shown); }

    Qt3DRender::QMaterial* mergedMaterial(const Layer& layer);
    /// For the meshes of such a layer that have a texture, which a material gives as "image".
    Qt3DRender::QEffect* mergedEffect(const Layer& layer, bool textured);
    /// For a layer that is instanced, textured or the sky.
    Qt3DRender::QEffect* texturedEffect(const Layer& layer, bool cutOut);
    Qt3DRender::QMaterial* overlayMaterial() const { return overlayMaterial_; }
    Qt3DRender::QMaterial* dotMaterial() const { return dotMaterial_; }
    Qt3DRender::QMaterial* strokeMaterial() const { return strokeMaterial_; }
    /// Sets the stencil and nothing else.
    Qt3DRender::QMaterial* maskMaterial() const { return maskMaterial_; }
    /// Strokes, where the stencil is not set.
    Qt3DRender::QMaterial* outlineMaterial() const { return outlineMaterial_; }
    Qt3DRender::QMaterial* screenMaterial(Qt3DRender::QAbstractTexture* texture);
    Qt3DRender::QRenderCapture* capture() const { return capture_; }

    Qt3DRender::QLayer* const solids;
    /// Lines that are hidden behind solids.
    Qt3DRender::QLayer* const sceneLines;
    /// Lines and faces that show through solids.
    Qt3DRender::QLayer* const overlays;
    Qt3DRender::QLayer* const onTop;

private:
    void addBranches(Qt3DRender::QFrameGraphNode* parent);
    Qt3DRender::QShaderProgram* program(const QString& vertexShader, const QString& fragmentShader,
                                        const QByteArray& option = {});

    Qt3DCore::QEntity* root_;
    Qt3DRender::QTechniqueFilter* uniformHolder_ = nullptr;
    Qt3DRender::QClearBuffers* clear_ = nullptr;
    Qt3DRender::QNoDraw* noSolids_ = nullptr;
    Qt3DRender::QNoDraw* noWireframe_ = nullptr;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
    std::map<std::tuple<QString, QString, QByteArray>, Qt3DRender::QShaderProgram*> programs_;
    /// By program and precedence.
    std::map<std::pair<Qt3DRender::QShaderProgram*, int>, Qt3DRender::QEffect*> texturedEffects_;
    Qt3DRender::QMaterial* overlayMaterial_;
    Qt3DRender::QMaterial* dotMaterial_;
    Qt3DRender::QMaterial* strokeMaterial_;
    Qt3DRender::QMaterial* maskMaterial_;
    Qt3DRender::QMaterial* outlineMaterial_;
    /// By the layer's precedence, oneSided, translucent and marksBacks, and whether it is textured.
    std::map<std::tuple<int, bool, bool, bool, bool>, Qt3DRender::QEffect*> mergedEffects_;
    std::map<Qt3DRender::QEffect*, Qt3DRender::QMaterial*> mergedMaterials_;
    /// The states of the one-sided materials.
    std::vector<Qt3DRender::QCullFace*> culling_;
    std::map<QString, Qt3DRender::QParameter*> uniforms_;
    int forcedFrames_ = 0;
};

} // namespace trestle::render
