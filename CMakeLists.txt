cmake_minimum_required(VERSION 3.25)
file(STRINGS DESCRIPTION version REGEX "^Version:")
string(REGEX MATCH "[0-9.]+" version "${version}")
project(gpumex VERSION ${version} LANGUAGES C CXX)

option(GPUMEX_CUDA "Build the CUDA back end if the toolkit is found" ON)
option(GPUMEX_TESTS "Build the unit tests" OFF)
option(GPUMEX_WERROR "Treat compiler warnings as errors" OFF)
set(GPUMEX_CUDA_ARCH all-major CACHE STRING "nvcc's -arch for the precompiled kernels")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(GPUMEX_PACKAGE_DIR "${PROJECT_BINARY_DIR}/package")

include(cmake/Layer.cmake)
include(cmake/Octave.cmake)
find_package(fmt REQUIRED)
find_package(OpenMP REQUIRED COMPONENTS CXX)
# The generic names let the loader reuse the libraries that Octave has loaded.
find_library(BLAS_LIBRARY blas REQUIRED)
find_library(LAPACK_LIBRARY lapack REQUIRED)
find_library(FFTW_LIBRARY fftw3 REQUIRED)
find_library(FFTWF_LIBRARY fftw3f REQUIRED)
find_path(FFTW_INCLUDE_DIR fftw3.h REQUIRED)
if(GPUMEX_CUDA)
  find_package(CUDAToolkit 12 QUIET)
endif()
if(CUDAToolkit_FOUND)
  message(STATUS "CUDA back end: toolkit ${CUDAToolkit_VERSION}")
else()
  message(STATUS "CUDA back end: not built (it needs nvcc 12 or later on the PATH)")
endif()

add_subdirectory(src)

add_custom_target(gpumex_files ALL
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${PROJECT_SOURCE_DIR}/inst" "${GPUMEX_PACKAGE_DIR}"
  COMMAND ${CMAKE_COMMAND} -E copy_directory "${PROJECT_SOURCE_DIR}/include" "${GPUMEX_PACKAGE_DIR}/include"
  VERBATIM)

if(GPUMEX_TESTS)
  add_subdirectory(tests/unit)
endif()
