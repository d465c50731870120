# The interpreter's end of the checker, and what both ends share.
gpumex_layer(check channel.cpp intercept.cpp peer.cpp process.cpp requests.cpp storage.cpp supervisor.cpp values.cpp)
target_link_libraries(gpumex_check PUBLIC gpumex_base gpumex_core gpumex_octave octave::interpreter
  PRIVATE fmt::fmt ${CMAKE_DL_LIBS})

gpumex_layer(worker worker/array_hooks.cpp worker/call.cpp worker/callback_hooks.cpp worker/copies.cpp
  worker/cuda_hooks.cpp worker/device.cpp worker/ending_hooks.cpp worker/finding.cpp worker/gpu_arrays.cpp
  worker/heap.cpp worker/imports.cpp worker/leaks.cpp worker/link.cpp worker/memory_hooks.cpp worker/outputs.cpp
  worker/regions.cpp worker/serve.cpp worker/signals.cpp worker/site.cpp)
target_link_libraries(gpumex_worker PRIVATE gpumex_check gpumex_mex fmt::fmt ${CMAKE_DL_LIBS})

# Their time goes into system calls, so optimising further would only slow the build.
foreach(layer gpumex_check gpumex_worker)
  target_compile_options(${layer} PRIVATE -O1)
endforeach()

gpumex_layer(preload worker/preload.cpp)
# Or the compiler would turn our own allocator's steps into calls of itself.
target_compile_options(gpumex_preload PRIVATE -fno-builtin -fno-exceptions)
target_link_options(gpumex_preload PRIVATE LINKER:--as-needed)
target_link_libraries(gpumex_preload PRIVATE ${CMAKE_DL_LIBS})

add_library(gpumex_check_oct MODULE module.cpp)
target_link_libraries(gpumex_check_oct PRIVATE gpumex_check gpumex_worker)
set_target_properties(gpumex_check_oct PROPERTIES OUTPUT_NAME __gpumex_check__ PREFIX "" SUFFIX .oct
  LIBRARY_OUTPUT_DIRECTORY "${GPUMEX_PACKAGE_DIR}" BUILD_WITH_INSTALL_RPATH ON INSTALL_RPATH "$ORIGIN/lib")
# Loaded with the package, so that a stub finds it even after an upgrade has removed the folder in its rpath.
target_link_libraries(gpumex_oct PRIVATE gpumex_check)

add_library(gpumex_stub STATIC stub.cpp)
target_link_libraries(gpumex_stub PRIVATE gpumex_options)
target_compile_definitions(gpumex_stub PRIVATE $<TARGET_PROPERTY:gpumex_glue,COMPILE_DEFINITIONS>)
set_target_properties(gpumex_stub PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden ARCHIVE_OUTPUT_DIRECTORY "${GPUMEX_PACKAGE_DIR}/lib")

if(OCTAVE_MEX_LIBRARY)
  target_link_libraries(gpumex_worker PRIVATE "${OCTAVE_MEX_LIBRARY}")
endif()
