find_package(GTest REQUIRED)

function(gpumex_test name)
  add_executable(${name}_test ${ARGN})
  target_link_libraries(${name}_test PRIVATE gpumex_options GTest::gtest_main)
  set_target_properties(${name}_test PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/unit")
endfunction()

gpumex_test(scalar scalar_float.cpp scalar_integer.cpp scalar_special.cpp)
target_link_libraries(scalar_test PRIVATE octave::liboctave)

if(TARGET gpumex_jit)
  gpumex_test(jit jit.cpp routine_source.cpp sparse_kernels.cpp)
  target_link_libraries(jit_test PRIVATE gpumex_jit)
  set_target_properties(jit_test PROPERTIES BUILD_RPATH "${CUDAToolkit_LIBRARY_DIR}")
endif()
