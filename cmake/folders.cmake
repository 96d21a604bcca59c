# c3_folder(TARGET HEADERS FOLDER AS PREFIX SOURCES FILE... [DEPENDS TARGET...])
#
# Makes one folder of the project an object library. Its headers, which lie in FOLDER, are included
# as "PREFIX/NAME.hpp". Each target's include path holds only a link to its own folder and those of
# the targets in DEPENDS, so an include that runs against the stated dependencies does not compile.
function(c3_folder target)
  cmake_parse_arguments(PARSE_ARGV 1 folder "" "HEADERS;AS" "SOURCES;DEPENDS")
  add_library(${target} OBJECT ${folder_SOURCES})
  target_link_libraries(${target} PUBLIC ${folder_DEPENDS})
  # Users may link the library into a shared one. Calls within it should not pay for that.
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  if(NOT PROJECT_IS_TOP_LEVEL)
    # A project that embeds us may be on a file system without links, and has no use for the check.
    target_include_directories(${target} PUBLIC "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/lib/include")
    return()
  endif()
  set(root "${PROJECT_BINARY_DIR}/folders/${target}")
  cmake_path(GET folder_AS PARENT_PATH parent)
  file(MAKE_DIRECTORY "${root}/${parent}")
  file(CREATE_LINK "${folder_HEADERS}" "${root}/${folder_AS}" SYMBOLIC)
  target_include_directories(${target} PUBLIC "${root}")
endfunction()

# c3_archive(TARGET FOLDER_TARGET...): one static library with the objects of those folders.
function(c3_archive target)
  list(TRANSFORM ARGN REPLACE ".+" "$<TARGET_OBJECTS:\\0>" OUTPUT_VARIABLE objects)
  add_library(${target} STATIC ${objects})
endfunction()
