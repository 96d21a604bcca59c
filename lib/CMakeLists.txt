add_library(c3 STATIC
  hierarchy/graph.cpp
  hierarchy/hier_reader.cpp
  hierarchy/hier_writer.cpp
  hierarchy/hierarchy.cpp
  hierarchy/names.cpp
  hierarchy/syntax.cpp
  hierarchy/text.cpp
  linearize/class_table.cpp
  linearize/conflict.cpp
  linearize/cure.cpp
  linearize/general_merge.cpp
  linearize/linearization.cpp
  linearize/merge_steps.cpp
  linearize/merger.cpp
  linearize/mro_format.cpp
  linearize/older_orders.cpp
  linearize/reference.cpp
  linearize/shortcuts.cpp
  types/attributes.cpp
  types/calls.cpp
  types/class_creation.cpp
  types/object.cpp
  types/orders.cpp
  types/runtime.cpp)
add_library(c3::c3 ALIAS c3)
target_compile_features(c3 PUBLIC cxx_std_20)
target_include_directories(c3 PUBLIC "$<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include>"
                                     "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
# So that it can be linked into a runtime's shared library, at no cost to calls within it.
set_target_properties(c3 PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_options(c3 PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
c3_public_header(c3.hpp)
c3_public_header(types.hpp)

if(C3_INSTALL)
  install(TARGETS c3 EXPORT c3-targets)
  install(DIRECTORY hierarchy linearize types DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}/c3"
          FILES_MATCHING PATTERN "*.hpp")
endif()
