# What nanobind expects of FindPython, for headers that backend.py has fetched.
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter)
set(Python_INCLUDE_DIRS "${FETCHED_PYTHON_INCLUDE}")
add_library(Python::Module INTERFACE IMPORTED)

# A wheel for another machine uses the stable ABI, so that it suits every later Python.
if(CMAKE_CROSSCOMPILING)
  add_library(Python::SABIModule INTERFACE IMPORTED)
  set(SKBUILD_SOSABI abi3)
  add_compile_options(-include stdio.h)  # nanobind relies on a header that this ABI leaves out
  if(WIN32)
    set(SKBUILD_SOSABI "")
    target_link_libraries(Python::SABIModule INTERFACE "${Python_INCLUDE_DIRS}/../libs/python3.lib")
  endif()
endif()
