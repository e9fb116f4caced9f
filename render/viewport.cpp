#include "render/viewport.h"

#include "core/view/atmosphere.h"
#include "render/annotations.h"
#include "render/child_window.h"
#include "render/instanced_models.h"
#include "render/merged_models.h"
#include "render/overlay_draw.h"
#include "render/textured_models.h"

#include <QLoggingCategory>
#include <QOffscreenSurface>
#include <QOpenGLContext>
#include <QOpenGLFunctions>
#include <Qt3DCore/QAspectEngine>
#include <Qt3DRender/QRenderAspect>

namespace trestle::render {
namespace {

// QT_LOGGING_RULES=trestle.frames.debug=true prints a line for each frame.
Q_LOGGING_CATEGORY(frameLog, "trestle.frames", QtWarningMsg)

/// The name of the OpenGL 3.3 renderer; empty if there is none.
QByteArray probeRenderer() {
    QOpenGLContext context;
    if (!context.create() || context.isOpenGLES() || context.format().version() < std::pair(3, 3)) {
        return {};
    }
    QOffscreenSurface surface;
    surface.create();
    return context.makeCurrent(&surface)
               ? reinterpret_cast<const char*>(context.functions()->glGetString(GL_RENDERER))
               : "";
}

const QByteArray& rendererName() {
    static const QByteArray name = probeRenderer();
    return name;
}

} // namespace

struct Viewport::Engine {
    /// What one stage has uploaded.
    struct StageContent {
        std::unique_ptr<Qt3DCore::QEntity> holder;
        Materials materials;
        InstancedModels instanced;
        TexturedModels textured;
        MergedModels merged;
        Silhouettes silhouettes;
        OutlineDraw outline;
        std::uint64_t revision = 0;

        StageContent(Pipeline& passes, Qt3DCore::QEntity* parent)
            : holder(attached(new Qt3DCore::QEntity, parent)), materials(passes, holder.get()),
              instanced(passes, materials, holder.get()), textured(passes, materials, holder.get()),
              merged(passes, materials, holder.get()), outline(holder.get(), passes) {}

        void update(const Stage& stage, const Camera& camera, Greying greying, FrameStats& stats) {
            if (std::exchange(revision, stage.revision()) != stage.revision()) {
                materials.updatePalettes(stage.scene());
                instanced.follow(stage, stats);
                textured.follow(stage.scene());
            }
            std::vector<DrawnNode> drawn = drawnNodes(stage, camera);
            outline.set(silhouettes.outline(stage, camera, drawn));
            stats.triangles = stats.drawCalls = 0;
            instanced.update(stage, drawn, stats);
            textured.update(stage, drawn, stats);
            merged.update(stage, camera, greying == Greying::AllButSelection, stats);
        }
    };

    Qt3DCore::QAspectEngine aspects;
    Qt3DCore::QEntity* root = new Qt3DCore::QEntity;
    Pipeline pipeline;
    /// By Depth.
    std::array<OverlayDraw, 3> overlays;
    ScreenPainter painter;
    std::optional<StageContent> content;
    qsizetype entityCount = 0;

    explicit Engine(QWindow* window)
        : pipeline(root, window), overlays{{{root, pipeline, pipeline.sceneLines},
                                            {root, pipeline, pipeline.overlays},
                                            {root, pipeline, pipeline.onTop}}},
          painter(root, pipeline) {
        // Left to itself, Qt3D wakes sixty times a second even when it has nothing to draw.
        aspects.setRunMode(Qt3DCore::QAspectEngine::Manual);
        aspects.registerAspect(new Qt3DRender::QRenderAspect);
        aspects.setRootEntity(Qt3DCore::QEntityPtr(root));
    }

    /// New shaders and textures take Qt3D further passes. Otherwise one is enough, and a second would draw
    /// the same picture again.
    void runPasses(bool sceneChanged, bool isFirstFrame) {
        const qsizetype entities = root->findChildren<Qt3DCore::QEntity*>().size();
        const bool unsettled = std::exchange(entityCount, entities) != entities || sceneChanged;
        for (int pass = 0; pass < (unsettled ? 3 : 1); ++pass) {
            // Later, the level must stay on the screen throughout.
            pipeline.showSolids(!isFirstFrame || pass == 2);
            aspects.processFrame();
        }
    }
};

void prepareGraphics() {
    // Qt3D would otherwise take its RHI renderer, which silently draws nothing for these shaders.
    qputenv("QT3D_RENDERER", "opengl");
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setStencilBufferSize(8);
    QSurfaceFormat::setDefaultFormat(format);
}

QString graphicsProblem() {
    return rendererName().isEmpty()
               ? Viewport::tr("OpenGL 3.3 is not available, so the level cannot be drawn. Install or update "
                              "the graphics driver; Mesa's software renderer also works.")
               : QString();
}

Viewport::Viewport() {
    QSurfaceFormat wanted = QSurfaceFormat::defaultFormat();
    // Multisampling more than doubles a software renderer's frame time.
    if (!rendererName().contains("llvmpipe") && !rendererName().contains("softpipe")) {
        wanted.setSamples(4);
        QSurfaceFormat::setDefaultFormat(wanted);
    }
    setSurfaceType(OpenGLSurface);
    setFormat(wanted);
    redrawTimer_.setSingleShot(true);
    connect(&redrawTimer_, &QTimer::timeout, this, &Viewport::drawNow);
}

Viewport::~Viewport() = default;

void Viewport::setStage(const Stage* stage, const Camera* camera) {
    stage_ = stage;
    camera_ = camera;
    if (engine_) {
        engine_->content.reset();
    }
    redraw();
}

void Viewport::setOverlay(Depth depth, const Overlay& overlay) {
    expect(engine_ != nullptr, "overlays are set in answer to aboutToDraw()");
    engine_->overlays[static_cast<std::size_t>(depth)].set(overlay);
    annotations_[static_cast<std::size_t>(depth)] = {.labels = overlay.labels, .legend = overlay.legend};
}

Overlay Viewport::annotations() const {
    Overlay all;
    for (const Overlay& some : annotations_) {
        all.add(some);
    }
    return all;
}

bool Viewport::annotate() {
    const Overlay all = annotations();
    ScreenPainter& painter = engine_->painter;
    painter.begin(devicePixelRatio());
    drawLabels(painter, *camera_, all.labels);
    if (stage_->settings.showsGuides) {
        drawLegend(painter, *camera_, all.legend);
        drawAxes(painter, *camera_);
    }
    return painter.end();
}

void Viewport::setBackground(const QColor& color) {
    background_ = color;
    redraw();
}

void Viewport::redraw() {
    if (!redrawTimer_.isActive()) {
        redrawTimer_.start(0);
    }
}

void Viewport::drawNow() {
    redrawTimer_.stop();
    if (!isExposed() || stage_ == nullptr) {
        return;
    }
    if (!engine_) {
        engine_ = std::make_unique<Engine>(this);
    }
    const bool isFirstFrame = !engine_->content;
    if (isFirstFrame) {
        engine_->content.emplace(engine_->pipeline, engine_->root);
    }
    emit aboutToDraw();
    const bool sceneChanged = engine_->content->revision != stage_->revision();
    engine_->content->update(*stage_, *camera_, greying_, stats_);
    const bool hasNewLetters = annotate();
    engine_->pipeline.setUniform("greying", greying_ == Greying::None ? 0.0F : 1.0F);
    const std::optional<Color> own = backgroundFor(*stage_, *camera_);
    engine_->pipeline.setBackground(own ? QColor(own->r, own->g, own->b) : background_);
    engine_->pipeline.setFog(*camera_, fogFor(*stage_, *camera_));
    engine_->pipeline.setView(
        *camera_,
        stage_->extent().merged(engine_->overlays[0].bounds()).merged(engine_->overlays[1].bounds()),
        stage_->settings);
    engine_->pipeline.setUniform("dotSize", static_cast<float>(6 * devicePixelRatio()));
    engine_->pipeline.forceFrame();
    engine_->runPasses(sceneChanged || hasNewLetters, isFirstFrame);
    ++stats_.frames;
    qCDebug(frameLog, "frame %zu: %zu triangles in %zu calls", stats_.frames, stats_.triangles,
            stats_.drawCalls);
    emit drawn();
}

QImage Viewport::capture() {
    drawNow();
    if (!engine_ || !isExposed()) {
        return {};
    }
    const std::unique_ptr<Qt3DRender::QRenderCaptureReply> reply(
        engine_->pipeline.capture()->requestCapture());
    for (int attempt = 0; attempt < 8 && !reply->isComplete(); ++attempt) {
        drawNow();
    }
    return reply->image().convertToFormat(QImage::Format_RGB32);
}

void Viewport::exposeEvent(QExposeEvent* /*event*/) {
    keepTransparentChildVisible(*this);
    redraw();
}

void Viewport::resizeEvent(QResizeEvent* /*event*/) {
    redraw();
}

} // namespace trestle::render
