#pragma once

#include "formats/ratchet/collision/baseline.h"
#include "formats/ratchet/collision/class_surface.h"

#include <map>

namespace trestle::ratchet {

/// Works out which faces of a baseline belong to which of its ties, a tie at a time and when first asked. The
/// answers do not depend on the order of asking, and no face has two owners.
class Ownership {
public:
    /// A tie whose class is not in `classes` owns nothing.
    Ownership(const Baseline& baseline, std::vector<TiePose> ties,
              const std::map<std::int32_t, const TieClass*>& classes);

    const std::vector<TiePose>& ties() const { return ties_; }
    /// Face numbers.
    const std::vector<std::uint32_t>& facesOf(std::size_t tie) const;
    std::optional<std::uint32_t> ownerOf(std::uint32_t face) const;

private:
    class Survey;

    /// The space in which a tie's faces can lie.
    struct Reach {
        /// Null if the tie has none.
        const ClassSurface* surface = nullptr;
        Affine toClass = Affine::Identity();
        Box inClass;
        Box inWorld;
        /// In the world: how far from what is seen a face may lie with no other evidence, and with some.
        float nearby = 0;
        float margin = 0;

        bool holds(const CollisionFace& face) const;
    };

    struct Claim {
        std::uint32_t face = 0;
        /// The tie with the least gets the face.
        float doubt = 0;
    };

    /// How many other instances of a class have a face too.
    struct Repeats {
        int found = 0;
        int asked = 0;

        bool often() const { return found > 0 && 2 * found >= asked; }
        float share() const {
            return asked > 0 ? static_cast<float>(found) / static_cast<float>(asked) : 0.5F;
        }
    };

    Reach reachOf(const TiePose& tie) const;
    /// From the tie's place in the world to those of others of its class.
    const std::vector<Eigen::Affine3d>& witnessesOf(std::size_t tie) const;
    Repeats repeatsOf(std::size_t tie, std::uint32_t face) const;
    /// By face number.
    const std::vector<Claim>& claimsOf(std::size_t tie) const;
    std::vector<std::uint32_t> tiesReaching(const Box& box) const;
    std::optional<std::uint32_t> bestClaimant(std::uint32_t face, std::span<const std::uint32_t> among) const;

    const Baseline& baseline_;
    std::vector<TiePose> ties_;
    std::map<std::int32_t, ClassSurface> surfaces_;
    std::map<std::int32_t, std::vector<std::uint32_t>> instances_;
    std::vector<Reach> reaches_;
    /// Over each reach's box in the world.
    BoxTree reachTree_;
    std::vector<Lazy<std::vector<Eigen::Affine3d>>> witnesses_;
    std::vector<Lazy<std::vector<Claim>>> claims_;
    std::vector<Lazy<std::vector<std::uint32_t>>> owned_;
};

} // namespace trestle::ratchet
