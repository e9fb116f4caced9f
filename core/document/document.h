#pragma once

#include "core/base/progress.h"
#include "core/document/edit.h"
#include "core/document/import.h"
#include "core/document/inspection.h"
#include "core/document/kind.h"
#include "core/document/output.h"
#include "core/scene/scene.h"

#include <span>

namespace trestle {

struct LoadedAssets {
    /// Something was read that earlier scenes lack.
    bool changesScene = false;
    /// About what is missing or damaged, each file once.
    std::vector<Problem> problems;
};

/// One state of an open level; each game implements it. Once shared, a snapshot never changes, and any
/// thread may call its const functions. Those that take a handle expect contains() to hold for it.
class Document {
public:
    virtual ~Document() = default;

    /// A copy that shares all that it can, to apply an edit to.
    virtual std::unique_ptr<Document> clone() const = 0;
    virtual Summary summary() const = 0;

    // Objects

    /// The same list, at the same address, for every snapshot.
    virtual const std::vector<Kind>& kinds() const = 0;
    /// In the order in which a save writes them. Not for kinds that are parts.
    virtual std::vector<Handle> objects(std::uint32_t kind) const = 0;
    /// Takes any handle: null, deleted, or a part past its owner's end.
    bool contains(Handle object) const;
    /// The KEY of the object's ID. Not for parts.
    virtual std::string keyText(Handle object) const = 0;
    /// The object with that KEY, or null.
    virtual Handle findByKey(std::uint32_t kind, std::string_view key) const = 0;
    virtual std::uint32_t partCount(Handle owner, std::uint32_t partKind) const;
    /// A few words to stand beside the ID in a list.
    virtual std::string caption(Handle object) const;
    /// A placement's class, the object that another hangs from, or what is above a part in innerParts().
    /// Otherwise null. In a damaged level, parents may loop.
    virtual Handle parent(Handle object) const;
    /// The next level of the tree inside an object or part, such as collision nodes.
    virtual std::vector<Handle> innerParts(Handle object) const;
    /// The object's own origin and axes in the world. Set for all that is transformable.
    virtual std::optional<Affine> frame(Handle object) const;
    /// The objects (never parts) that differ from, or exist in only one of, this and another snapshot of
    /// the same level. A null handle stands for a change that belongs to no object.
    virtual std::vector<Handle> changedSince(const Document& other) const = 0;

    // What is seen

    /// Brings a scene that shows `shown` (null: an empty scene) up to this snapshot, touching only the
    /// nodes that differ.
    virtual void updateScene(Scene& scene, const Document* shown) const = 0;
    /// A class by itself, in its own space.
    virtual std::optional<Node> classNode(Handle object) const;
    /// As classNode(), for a resource of curved patches; empty for anything else.
    virtual std::optional<Node> curvedNode(Handle object, int steps) const;
    /// The part that is face number `face` of the object's node, or null. In a level with curved patches,
    /// `face` counts the patches of all the object's nodes.
    virtual Handle facePart(Handle object, std::uint32_t face) const;
    /// Inspection aids for an object or part, such as node boxes.
    virtual Overlay overlay(Handle object, const OverlayOptions& options) const;
    virtual std::vector<OverlayChoice> overlayChoices() const;
    virtual std::vector<Grip> grips(Handle object) const;
    /// The picture that a record of the file holds, or null.
    virtual std::shared_ptr<const Image> picture(Handle object) const;
    virtual std::vector<FaceAttribute> faceAttributes() const;
    /// A value for each face of a node of the attribute's layer.
    virtual std::vector<float> faceValues(std::string_view attribute, const Node& node) const;

    // Checks

    virtual std::vector<Problem> problems(Progress& progress) const = 0;
    virtual Verification verify(Progress& progress) const;
    virtual bool canTrace() const { return false; }
    virtual Trace trace(const Ray& ray) const;
    /// As trace(), but also meets collision that is not made of faces, such as brushes.
    virtual Trace traceAllShapes(const Ray& ray) const;
    /// Can take as long as problems() does.
    virtual std::vector<Budget> budgets(Progress& progress) const;

    // Edits

    /// Returns the objects that it created. Throws an Error if the edit is refused, after which this
    /// copy must be dropped.
    std::vector<Handle> apply(const Edit& edit, BakedCollision collision = BakedCollision::Follows);
    /// Whether collision is stored apart from the objects, so that KeepCollision means something.
    virtual bool hasBakedCollision() const { return false; }
    /// Edits of this game's own that suit a selection.
    virtual std::vector<EditOffer> offers(std::span<const Handle> selection) const;
    /// Empty if the level takes no model.
    virtual std::optional<ImportOffer> importOffer() const;
    /// For a level that has an offer. Throws an Error that names the cause if the model cannot be taken.
    virtual Import prepareImport(const ImportRequest& request, Progress& progress) const;
    /// All that an Insert needs to make this object again, in any level of the game. Starts with a version.
    virtual Bytes pack(Handle object) const;
    /// What must follow a transform of grips, made on this snapshot, to keep opposite handles in line.
    virtual std::vector<Edit> smoothingEdits(const Transform& transform) const;

    // Files

    /// Writes the level as it was opened plus what has changed, or leaves `target` as it was. Saving over
    /// the file that was opened keeps a backup.
    virtual Report save(const Path& target, const SaveOptions& options, Progress& progress) const = 0;
    virtual std::vector<Conversion> conversions() const;
    /// For a name from conversions().
    virtual Report convert(const ConversionRequest& request, Progress& progress) const;

    // Slow work that is done on request

    virtual bool canFindHoles() const { return false; }
    /// Warnings about gaps in the collision, which problems() leaves out because some are meant.
    virtual std::vector<Problem> holes(Progress& /*progress*/) const { return {}; }
    /// Reads the textures and models that the level names and does not hold, from where the game would find
    /// them and from `places`. All snapshots share them, and a scene that is built afterwards has them.
    virtual LoadedAssets loadAssets(std::span<const Path> /*places*/, Progress& /*progress*/) const {
        return {};
    }

    // Edits that the document works out

    /// What puts copies of the objects into this level or another, with the classes that they need.
    virtual std::vector<Edit> copyEdits(std::span<const Handle> objects) const;
    /// What turns over the faces of objects whose kinds are flippable.
    virtual std::vector<Edit> flipEdits(std::span<const Handle> /*objects*/) const { return {}; }
    /// The other parts that must move with these, so that no gap opens. For kinds with `meetsOtherParts`.
    virtual std::vector<Handle> coincidentParts(std::span<const Handle> /*parts*/) const { return {}; }

    /// What adds a patch beyond each border side of these patches.
    virtual std::vector<Edit> extrusionEdits(std::span<const Handle> /*patches*/) const { return {}; }

protected:
    Document() = default;
    Document(const Document&) = default;
    Document& operator=(const Document&) = default;

    /// Takes any key, of a kind that is not a part.
    virtual bool hasObject(Handle object) const = 0;

    // apply() has checked that the objects exist, are distinct, and are of kinds that allow the edit.

    /// `change` is finite, invertible and not the identity.
    virtual void transform(std::span<const Handle> objects, const Eigen::Affine3d& change);
    virtual Handle duplicate(Handle object);
    virtual void remove(std::span<const Handle> objects);
    virtual Handle place(Handle placedClass, const Vector3& position);
    /// `packed` is untrusted, and `replaces` is null or of that kind, but may not exist. Returns null if the
    /// level has the object already.
    virtual Handle insert(std::uint32_t kind, ByteView packed, Handle replaces);
    /// Does nothing if the problem has gone meanwhile; refuses a rule that has no fix.
    virtual void fix(std::string_view rule, Handle object);
    /// Starts every apply(): the place to refuse all edits of a read-only level.
    virtual void beginEdit(BakedCollision /*collision*/) {}
    /// Ends every apply(): the place to refuse a result that passes a limit of the format.
    virtual void finishEdit() {}

private:
    struct Applier;
};

using Snapshot = std::shared_ptr<const Document>;

/// The whole scene of a snapshot.
Scene sceneOf(const Document& document);

} // namespace trestle
