# NOMINSIZE: the search is in headers, so it is compiled with the bindings and must be built for speed.
nanobind_add_module(_player NOMINSIZE module.cpp)
# Fused multiply-adds round differently, and the same deal should give the same game everywhere.
target_compile_options(_player PRIVATE -ffp-contract=off -Wno-psabi)
install(TARGETS _player LIBRARY DESTINATION game/solver)
