# Zig's Clang, linker and C++ library, for this machine or another. backend.py sets the variables.
find_program(ZIG zig PATHS "$ENV{SPIDER_ZIG_HOME}" NO_DEFAULT_PATH REQUIRED)
set(ZIG_TARGET "$ENV{SPIDER_ZIG_TARGET}")

if(ZIG_TARGET MATCHES "^([^-]+)-([a-z]+)")
  set(CMAKE_SYSTEM_PROCESSOR ${CMAKE_MATCH_1})
  set(system_linux Linux)
  set(system_macos Darwin)
  set(system_windows Windows)
  set(CMAKE_SYSTEM_NAME ${system_${CMAKE_MATCH_2}})
endif()

# The baseline, since the player finds out for itself whether the processor has AVX2.
set(CMAKE_CXX_COMPILER "${ZIG}" c++ -target ${ZIG_TARGET} -mcpu=baseline)
set(CMAKE_CXX_ARCHIVE_CREATE "\"${ZIG}\" ar qcs <TARGET> <OBJECTS>")
set(CMAKE_CXX_ARCHIVE_FINISH "")

# CMake would look for these tools, or pass flags that Zig's linker lacks.
set(CMAKE_INSTALL_NAME_TOOL unused)
set(CMAKE_RC_COMPILER "${ZIG}")
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_LINK_DEPENDS_USE_LINKER OFF)
# The trial builds do not link, for which Zig would first spend a minute on its C++ library.
set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
set(CMAKE_CXX_COMPILER_ID_FLAGS_ALWAYS -c)
