#pragma once

namespace trestle {

/// For main() to return, once all is written. An ordinary exit on Windows kills the pool's threads wherever
/// they are and then unloads the libraries, which can wait for ever. There, this ends the process itself.
#ifdef _WIN32
int endProcess(int status);
#else
inline int endProcess(int status) {
    return status;
}
#endif

} // namespace trestle
