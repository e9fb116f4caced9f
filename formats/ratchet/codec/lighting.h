#pragma once

#include "core/scene/model.h"
#include "formats/ratchet/codec/tie_class.h"
#include "formats/ratchet/codec/tie_instance.h"

namespace trestle::ratchet {

struct Light {
    Vector3 color = Vector3::Zero(); // 0x00
    /// 0 or less: how much of the light reaches what faces away.
    float backFactor = 0; // 0x0C
    /// The way that the light travels.
    Vector3 direction = Vector3::Zero(); // 0x10
};

using LightSet = std::array<Light, 2>;
/// A row for each light slot.
using SlotNormals = Eigen::Matrix<float, lightSlotCount, 3>;

/// All numbers of the result are finite.
std::vector<LightSet> readLightSets(const ByteReader& section);
Bytes writeLightSets(const std::vector<LightSet>& sets);

/// The set that a selector picks, or its blend of two.
LightSet selectLights(const std::vector<LightSet>& sets, std::int32_t selector);

SlotNormals slotNormalsOf(const TieClass& tieClass);

/// Opaque: the alpha bit is left out.
Color ambientColor(std::uint16_t stored);
/// The nearest colour that can be stored, with the alpha bit of `old`.
std::uint16_t storedAmbient(Color color, std::uint16_t old);

/// The game's colour for each slot of a tie whose matrix has the usable part `linear`.
Palette lightSlots(const SlotNormals& normals, const Matrix3& linear, const AmbientColors& ambient,
                   const LightSet& lights);

/// In 1/256 turns.
Vector3 normalOfAngles(std::uint8_t azimuth, std::uint8_t elevation);

/// As lightSlots(), for one normal at a time and any ambient colour.
class Lighter {
public:
    /// For ties and shrubs.
    Lighter(const LightSet& lights, const Matrix3& linear);
    /// For terrain, whose normals are the world's and which can be brighter.
    explicit Lighter(const LightSet& lights);

    Color operator()(const Vector3& normal, Color ambient) const;

private:
    LightSet lights_;
    int brightest_ = 255;
};

/// Of one slot, from a sequel's TieInstance::colors. A slot that they lack is grey.
Color sequelAmbient(const std::vector<std::uint16_t>& colors, std::size_t slot);
/// The nearest that can be stored to these colours, one for each slot. Keeps what it can of `old`.
std::vector<std::uint16_t> withSequelAmbient(std::vector<std::uint16_t> old, std::span<const Color> slots);
/// Colours that give every slot `ambient`.
std::vector<std::uint16_t> uniformSequelColors(Color ambient, std::size_t slotCount);
/// Each entry is the mean of its slots; one without any, of all.
Palette lightSequelSlots(const std::vector<SequelSlot>& slots, const std::vector<std::uint16_t>& colors,
                         const Lighter& lighter);
/// The game's colour for each of the class's blends.
std::vector<Color> lightSequelBlends(const TieClass& tieClass, const std::vector<std::uint16_t>& colors,
                                     const Lighter& lighter);

} // namespace trestle::ratchet
