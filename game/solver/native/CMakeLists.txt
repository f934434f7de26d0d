# The package build adds this folder for the Python modules. Configured on its own, it builds the
# development tools instead and needs no Python.
cmake_minimum_required(VERSION 3.18...3.31)
project(spider_native LANGUAGES CXX)

add_library(search STATIC
  cards/position.cpp cards/validate.cpp search/beam.cpp search/column_pool.cpp search/evaluation.cpp
  search/fewest.cpp search/proof.cpp search/shorten.cpp search/solve.cpp search/stage.cpp
  search/weights.cpp)
target_compile_features(search PUBLIC cxx_std_20)
# Fused multiply-adds round differently, and the same deal should give the same game everywhere.
target_compile_options(search PUBLIC -ffp-contract=off -Wno-psabi)
set_target_properties(search PROPERTIES POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden)

if(COMMAND nanobind_add_module)
  foreach(part search player)
    # NOMINSIZE: the player is in headers, so it is compiled with its binding.
    # NB_DOMAIN: with a C++ library linked into each, one can't catch the other's exceptions.
    # STABLE_ABI: only where the root's CMakeLists.txt has provided for it.
    nanobind_add_module(_${part} STABLE_ABI NOMINSIZE NB_DOMAIN spider_${part} ${part}/module.cpp)
    target_link_libraries(_${part} PRIVATE search)
    install(TARGETS _${part} LIBRARY DESTINATION game/solver)
  endforeach()
else()
  foreach(tool fit trial tune)
    add_executable(${tool} tools/${tool}.cpp)
    target_link_libraries(${tool} PRIVATE search)
  endforeach()
endif()
