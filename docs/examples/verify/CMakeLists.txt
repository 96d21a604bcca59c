cmake_minimum_required(VERSION 3.22)
project(my_mro CXX)

find_package(c3 REQUIRED COMPONENTS verify)
find_package(GTest REQUIRED)

add_executable(my_mro_test my_mro_test.cpp)
target_link_libraries(my_mro_test PRIVATE c3::verify GTest::gtest_main)

if(CMAKE_CXX_COMPILER_ID MATCHES "Clang")
  add_executable(my_mro_fuzzer my_mro_fuzzer.cpp)
  target_compile_options(my_mro_fuzzer PRIVATE -fsanitize=fuzzer)
  target_link_libraries(my_mro_fuzzer PRIVATE c3::verify -fsanitize=fuzzer)
endif()
