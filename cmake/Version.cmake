# Run at each build, with SOURCE, VERSION and OUTPUT. It rewrites the file only when it would differ.
set(commit "")
if(EXISTS "${SOURCE}/.git")
  execute_process(COMMAND git -C "${SOURCE}" describe --always --dirty --abbrev=7 --exclude=*
                  OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
endif()
if(commit STREQUAL "")
  set(commit unknown)
endif()
file(CONFIGURE OUTPUT "${OUTPUT}" CONTENT [[
#include "base/version.h"

memeplex::Build memeplex::this_build() { return {"@VERSION@", "@commit@"}; }
]] @ONLY)
