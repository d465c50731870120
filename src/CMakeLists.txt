gpumex_sources(sources base)
gpumex_layer(base ${sources})
target_link_libraries(gpumex_base PRIVATE fmt::fmt)

gpumex_sources(sources cpu)
gpumex_layer(cpu ${sources})
target_link_libraries(gpumex_cpu PUBLIC gpumex_base PRIVATE OpenMP::OpenMP_CXX fmt::fmt
  "${BLAS_LIBRARY}" "${LAPACK_LIBRARY}" "${FFTW_LIBRARY}" "${FFTWF_LIBRARY}")
target_include_directories(gpumex_cpu SYSTEM PRIVATE "${FFTW_INCLUDE_DIR}")

gpumex_sources(sources core)
gpumex_layer(core ${sources})
target_link_libraries(gpumex_core PUBLIC gpumex_base PRIVATE gpumex_cpu fmt::fmt ${CMAKE_DL_LIBS})
set_source_files_properties(core/device.cpp PROPERTIES COMPILE_DEFINITIONS GPUMEX_HAS_CUDA=$<BOOL:${CUDAToolkit_FOUND}>)

if(CUDAToolkit_FOUND)
  add_subdirectory(cuda)
endif()

gpumex_sources(sources octave EXCEPT octave/module.cpp)
gpumex_layer(octave ${sources})
target_link_libraries(gpumex_octave PUBLIC gpumex_core octave::interpreter)
target_precompile_headers(gpumex_octave PRIVATE <octave/oct.h> <octave/interpreter.h> <span> <variant>)

add_library(gpumex_oct MODULE octave/module.cpp)
target_link_libraries(gpumex_oct PRIVATE gpumex_octave)
set_target_properties(gpumex_oct PROPERTIES OUTPUT_NAME __gpumex__ PREFIX "" SUFFIX .oct
  LIBRARY_OUTPUT_DIRECTORY "${GPUMEX_PACKAGE_DIR}" BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/lib")

add_subdirectory(mex)
add_subdirectory(check)
