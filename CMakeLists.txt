cmake_minimum_required(VERSION 3.18...3.31)
project(spider_site LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

if(DEFINED FETCHED_PYTHON_INCLUDE)
  include(toolchain/fetched_python.cmake)
else()
  find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
endif()
find_package(nanobind CONFIG REQUIRED)
if(APPLE AND DEFINED ZIG_TARGET)
  # Zig crashes on -bundle, and Python loads a shared library just as well.
  set(CMAKE_SHARED_MODULE_CREATE_CXX_FLAGS -shared)
  # nanobind would name Python's symbols in a file, which Zig's linker can't read.
  function(nanobind_link_options name)
    target_link_options(${name} PRIVATE "LINKER:-undefined,dynamic_lookup")
  endfunction()
endif()

add_subdirectory(game/solver/native)

add_custom_target(catalogues ALL
  COMMAND "${Python_EXECUTABLE}" -m babel.messages.frontend --quiet compile
    --directory spider_site/locale --domain "django djangojs"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  COMMENT "Compiling the translations"
  VERBATIM)
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(DIRECTORY spider_site/locale DESTINATION spider_site FILES_MATCHING PATTERN "*.mo")
endif()

if(NOT DEFINED ENV{SPIDER_SKIP_FRONTEND})
  add_custom_target(bundle ALL
    COMMAND "${Python_EXECUTABLE}" "${PROJECT_SOURCE_DIR}/frontend/build_bundle.py"
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/frontend"
    COMMENT "Building the front end")
endif()
# An editable install serves the bundle from the checkout, so that Vite alone can refresh it.
if(NOT SKBUILD_STATE STREQUAL "editable")
  install(DIRECTORY spider_site/bundle DESTINATION spider_site OPTIONAL)
endif()

# Both are compiled into the modules, and their licences ask for their notices to go along.
set(notices "${SKBUILD_METADATA_DIR}/licenses")
file(GLOB nanobind_licence "${NB_DIR}-*.dist-info/licenses/LICENSE")
install(FILES ${nanobind_licence} DESTINATION "${notices}/nanobind")
install(FILES "${NB_DIR}/ext/robin_map/include/tsl/robin_map.h" DESTINATION "${notices}/robin_map")
