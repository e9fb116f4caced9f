#include "render/child_window.h"

#include <QWindow>

#ifdef Q_OS_WIN
#include <qt_windows.h>
#endif

namespace trestle::render {

void keepTransparentChildVisible([[maybe_unused]] QWindow& window) {
#ifdef Q_OS_WIN
    if (window.flags().testFlag(Qt::WindowTransparentForInput)) {
        const auto handle = reinterpret_cast<HWND>(window.winId());
        const LONG_PTR style = GetWindowLongPtrW(handle, GWL_EXSTYLE);
        SetWindowLongPtrW(handle, GWL_EXSTYLE, style & ~(WS_EX_LAYERED | WS_EX_TRANSPARENT));
        EnableWindow(handle, FALSE);
    }
#endif
}

} // namespace trestle::render
