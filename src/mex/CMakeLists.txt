# The library behind every MEX file that mexcuda builds, and the glue that it links into each.
gpumex_layer(mex accessors.cpp allocations.cpp api.cpp call.cpp crash.cpp cuda_call.cpp errors.cpp escape.cpp
  file.cpp handles.cpp host_arrays.cpp interleaved.cpp values.cpp)
target_include_directories(gpumex_mex PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(gpumex_mex PRIVATE gpumex_base gpumex_core gpumex_octave octave::interpreter fmt::fmt
  ${CMAKE_DL_LIBS})

# Loaded with the package, so that a MEX file finds it even after an upgrade has removed the folder in its rpath.
target_link_libraries(gpumex_oct PRIVATE -Wl,--no-as-needed gpumex_mex)

add_library(gpumex_glue STATIC glue/cuda.cpp glue/entry.cpp glue/lapack.cpp)
target_include_directories(gpumex_glue PRIVATE "${PROJECT_SOURCE_DIR}/include")
target_link_libraries(gpumex_glue PRIVATE gpumex_options octave::headers)
set_target_properties(gpumex_glue PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden ARCHIVE_OUTPUT_DIRECTORY "${GPUMEX_PACKAGE_DIR}/lib")
configure_file(glue/exports.map "${GPUMEX_PACKAGE_DIR}/lib/mex_exports.map" COPYONLY)

# From version 10 the mx functions have their own library, whose version a MEX file must declare.
find_library(OCTAVE_MEX_LIBRARY octmex HINTS "${OCTAVE_OCTLIBDIR}" NO_DEFAULT_PATH)
if(OCTAVE_MEX_LIBRARY)
  target_link_libraries(gpumex_mex PRIVATE "${OCTAVE_MEX_LIBRARY}")
  file(REAL_PATH "${OCTAVE_MEX_LIBRARY}" versioned_library)
  string(REGEX REPLACE ".*\\.so\\.([0-9]+).*" "\\1" soversion "${versioned_library}")
  target_compile_definitions(gpumex_glue PRIVATE OCTAVE_MEX_SOVERSION=${soversion})
endif()
