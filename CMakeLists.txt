cmake_minimum_required(VERSION 3.18...3.31)
project(spider_site LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)

find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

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
  # An editable install serves the bundle from the checkout, so that Vite alone can refresh it.
  if(NOT SKBUILD_STATE STREQUAL "editable")
    install(DIRECTORY spider_site/bundle DESTINATION spider_site)
  endif()
endif()
