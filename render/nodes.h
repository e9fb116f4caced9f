#pragma once

#include <Qt3DCore/QNode>

namespace trestle::render {

/// Puts a node, made without a parent, into the running scene. Qt3D 6.4 can miss a node that is given its
/// parent in the constructor, and then crashes in a render job.
template <typename NodeType>
NodeType* attached(NodeType* node, Qt3DCore::QNode* parent) {
    node->setParent(parent);
    return node;
}

} // namespace trestle::render
