# The package build adds this folder for the Python module. Configured on its own, it builds the
# development tools instead and needs no Python.
cmake_minimum_required(VERSION 3.18...3.31)
project(spider_search LANGUAGES CXX)

add_library(search STATIC
  beam.cpp column_pool.cpp evaluation.cpp position.cpp proof.cpp shorten.cpp solve.cpp stage.cpp
  validate.cpp weights.cpp)
target_compile_features(search PUBLIC cxx_std_20)
set_target_properties(search PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

if(COMMAND nanobind_add_module)
  nanobind_add_module(_search module.cpp)
  target_link_libraries(_search PRIVATE search)
  install(TARGETS _search LIBRARY DESTINATION game/solver)
else()
  foreach(tool exercise tune)
    add_executable(${tool} tools/${tool}.cpp)
    target_link_libraries(${tool} PRIVATE search)
  endforeach()
endif()
