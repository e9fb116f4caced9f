#pragma once

#include "formats/totem/view/finishes.h"

namespace trestle::totem {

std::shared_ptr<const Model> modelOfMesh(const MeshRecord& record, std::string name,
                                         const Finishes& finishes);

} // namespace trestle::totem
