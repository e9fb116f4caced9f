#include "app/start_failure.h"

#include <cstdio>

#ifdef _WIN32
#include <QString>

#include <windows.h>
#endif

namespace trestle {

void reportStartFailure(const char* cause) {
    std::fprintf(stderr, "trestle: %s\n", cause);
#ifdef _WIN32
    // A script that reads the error must not be kept waiting.
    if (const DWORD type = GetFileType(GetStdHandle(STD_ERROR_HANDLE));
        type != FILE_TYPE_PIPE && type != FILE_TYPE_DISK) {
        MessageBoxW(nullptr, QString(cause).toStdWString().c_str(), L"Trestle", MB_ICONERROR);
    }
#endif
}

} // namespace trestle
