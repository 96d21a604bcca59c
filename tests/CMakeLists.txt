find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(benchmark QUIET)
find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

set(C3_REQUIRED_ADAPTERS "" CACHE STRING "Bundled adapters whose absence fails the tests instead of skipping them, or: all (but the slow ones)")

# c3_gtest(PROGRAM LABEL SOURCE...)
function(c3_gtest program label)
  add_executable(${program} ${ARGN})
  target_link_libraries(${program} PRIVATE c3_checked c3_verifier GTest::gmock GTest::gtest_main)
  gtest_discover_tests(${program} TEST_PREFIX "${label}." NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST
                       PROPERTIES LABELS ${label} TIMEOUT 600)
endfunction()

# c3_test(LABEL NAME COMMAND...)
function(c3_test label name)
  add_test(NAME ${label}.${name} COMMAND ${ARGN})
  set_tests_properties(${label}.${name} PROPERTIES LABELS ${label} TIMEOUT 600 SKIP_RETURN_CODE 77
                       ENVIRONMENT "C3CHECK=$<TARGET_FILE:c3check>;C3_BUILD=${PROJECT_BINARY_DIR};PYTHONDONTWRITEBYTECODE=1")
endfunction()

c3_gtest(c3_unit_tests unit
  unit/assertions_test.cpp unit/class_rules_test.cpp unit/complaints_test.cpp unit/library_test.cpp
  unit/object_model_test.cpp unit/orders_test.cpp unit/text_format_test.cpp unit/verdicts_test.cpp
  unit/program_file_test.cpp unit/verify_test.cpp)

set(suites arbitrary.cpp class_table_suite.cpp generators_suite.cpp laws_suite.cpp main.cpp
           programs_suite.cpp)
list(TRANSFORM suites PREPEND "${PROJECT_SOURCE_DIR}/properties/suites/")
c3_gtest(c3_property_tests property ${suites})
target_link_libraries(c3_property_tests PRIVATE rapidcheck)

add_library(c3_planted STATIC
  planted/faults.cpp planted/input_faults.cpp planted/merge_faults.cpp planted/pairs.cpp
  planted/program_faults.cpp planted/state_faults.cpp planted/type_faults.cpp)
target_link_libraries(c3_planted PUBLIC c3_verifier)
add_executable(c3_planted_adapter planted/planted_adapter.cpp)
target_link_libraries(c3_planted_adapter PRIVATE c3_planted c3_tooling)
c3_gtest(c3_planted_tests mutants planted/planted_test.cpp planted/program_faults_test.cpp)
target_compile_definitions(c3_planted_tests PRIVATE C3_PLANTED_ADAPTER="$<TARGET_FILE:c3_planted_adapter>")
target_link_libraries(c3_planted_tests PRIVATE c3_planted c3_tooling)
add_dependencies(c3_planted_tests c3_planted_adapter)

c3_test(replay corpus c3check replay "${PROJECT_SOURCE_DIR}/corpus")
c3_test(property verify c3check verify --seed 1 --cases 50000)
c3_test(exhaustive six_classes c3check enumerate --classes 6)
c3_test(exhaustive seven_classes c3check enumerate --classes 7)

foreach(name code commands explain import known manifests manual programs protocol reports stored verdicts)
  c3_test(end_to_end ${name} Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/test_${name}.py")
endforeach()
if(C3_INSTALL AND NOT C3_FUZZ)
  c3_test(end_to_end package Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/test_package.py")
endif()

file(GLOB manifests CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/properties/adapters/*/manifest.json")
foreach(manifest IN LISTS manifests)
  cmake_path(GET manifest PARENT_PATH folder)
  cmake_path(GET folder FILENAME adapter)
  c3_test(adapters ${adapter} Python3::Interpreter "${CMAKE_CURRENT_SOURCE_DIR}/end_to_end/check_adapter.py"
          ${adapter} ${C3_REQUIRED_ADAPTERS})
  file(READ "${manifest}" json)
  string(JSON label ERROR_VARIABLE no_label GET "${json}" test ctest_label)
  if(NOT no_label)
    set_property(TEST adapters.${adapter} APPEND PROPERTY LABELS ${label})
  endif()
  string(JSON slow ERROR_VARIABLE no_mark GET "${json}" test slow)
  if(NOT no_mark AND slow)
    set_property(TEST adapters.${adapter} APPEND PROPERTY LABELS slow)
  endif()
endforeach()

add_executable(c3_fault_scores EXCLUDE_FROM_ALL benchmarks/fault_scores.cpp)
target_link_libraries(c3_fault_scores PRIVATE c3_planted c3_tooling)
add_executable(c3_fault_pairs EXCLUDE_FROM_ALL benchmarks/fault_pairs.cpp)
target_link_libraries(c3_fault_pairs PRIVATE c3_planted)
if(benchmark_FOUND)
  add_executable(c3_benchmarks EXCLUDE_FROM_ALL benchmarks/benchmarks.cpp benchmarks/tail_counting.cpp)
  target_link_libraries(c3_benchmarks PRIVATE c3_planted benchmark::benchmark)
endif()
if(C3_FUZZ)
  target_compile_options(c3_planted PRIVATE -fsanitize=fuzzer-no-link)
  add_executable(c3_planted_fuzz EXCLUDE_FROM_ALL planted/planted_fuzzer.cpp "${PROJECT_SOURCE_DIR}/fuzz/custom_mutator.cpp")
  target_link_libraries(c3_planted_fuzz PRIVATE c3_planted c3_fuzzing -fsanitize=fuzzer)
endif()
