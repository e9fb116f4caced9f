#pragma once

class QWindow;

namespace trestle::render {

/// On Windows, Qt lets input through a window by making it layered, and a layered child shows no OpenGL.
/// A disabled child passes its input to its parent too.
void keepTransparentChildVisible(QWindow& window);

} // namespace trestle::render
