#pragma once

#include "app/cli/invocation.h"

// Each command prints its result and returns the exit status, or throws an Error before it has written
// anything.
namespace trestle::cli {

// inspect_commands.cpp
ExitStatus runInfo(const Invocation& call);
ExitStatus runList(const Invocation& call);
ExitStatus runShow(const Invocation& call);
ExitStatus runCheck(const Invocation& call);

ExitStatus runTrace(const Invocation& call);

// edit_commands.cpp
ExitStatus runSet(const Invocation& call);
ExitStatus runUnset(const Invocation& call);
ExitStatus runAdd(const Invocation& call);
ExitStatus runMove(const Invocation& call);
ExitStatus runRotate(const Invocation& call);
ExitStatus runScale(const Invocation& call);
ExitStatus runDuplicate(const Invocation& call);
ExitStatus runArray(const Invocation& call);
ExitStatus runCopy(const Invocation& call);
ExitStatus runPrune(const Invocation& call);
ExitStatus runDelete(const Invocation& call);
ExitStatus runFlip(const Invocation& call);
ExitStatus runApply(const Invocation& call);
ExitStatus runImport(const Invocation& call);
ExitStatus runReplace(const Invocation& call);
ExitStatus runRepack(const Invocation& call);

// archive_commands.cpp
ExitStatus runFiles(const Invocation& call);
ExitStatus runUnpack(const Invocation& call);

// verify_command.cpp
ExitStatus runVerify(const Invocation& call);

// share_commands.cpp
ExitStatus runDiff(const Invocation& call);
ExitStatus runPatchCreate(const Invocation& call);
ExitStatus runPatchApply(const Invocation& call);

// file_commands.cpp
ExitStatus runExport(const Invocation& call);
/// The document's conversion that has the command's name.
ExitStatus runConversion(const Invocation& call);
ExitStatus runPayload(const Invocation& call);
ExitStatus runRestore(const Invocation& call);
ExitStatus runDemo(const Invocation& call);

// main.cpp
/// The whole program. The arguments are UTF-8.
int run(int argc, char** argv);

} // namespace trestle::cli
