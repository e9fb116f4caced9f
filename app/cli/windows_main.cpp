#include "app/cli/commands.h"
#include "core/io/detail/process_end.h"

#include <QString>

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>

// Only this entry point gets arguments in every script.
int wmain(int argc, wchar_t** wide) {
    std::vector<std::string> texts;
    std::vector<char*> arguments;
    texts.reserve(argc);
    for (const wchar_t* argument : std::span(wide, argc)) {
        arguments.push_back(texts.emplace_back(QString::fromWCharArray(argument).toStdString()).data());
    }
    arguments.push_back(nullptr);

    // The same bytes as on other systems. The console keeps its code page after the program, so it is put
    // back.
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    const UINT codePage = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    const int status = trestle::cli::run(argc, arguments.data());
    std::fflush(nullptr);
    SetConsoleOutputCP(codePage);
    return trestle::endProcess(status);
}
