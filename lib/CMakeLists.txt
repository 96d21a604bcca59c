# c3_library_folder(NAME DEPENDS...): the sources in lib/NAME, with the headers in include/c3/NAME.
function(c3_library_folder name)
  file(GLOB sources CONFIGURE_DEPENDS "${name}/*.cpp")
  c3_folder(c3_${name} HEADERS "${CMAKE_CURRENT_SOURCE_DIR}/include/c3/${name}" AS c3/${name}
            SOURCES ${sources} DEPENDS ${ARGN})
endfunction()

c3_library_folder(text)
c3_library_folder(hierarchy c3_text)
c3_library_folder(linearize c3_hierarchy)
c3_library_folder(explain c3_linearize)
c3_library_folder(types c3_linearize)

set(C3_LIBRARY_FOLDERS c3_text c3_hierarchy c3_linearize c3_explain c3_types)
set(C3_LIBRARY_FOLDERS ${C3_LIBRARY_FOLDERS} PARENT_SCOPE)
c3_archive(c3 ${C3_LIBRARY_FOLDERS})
add_library(c3::c3 ALIAS c3)
target_compile_features(c3 PUBLIC cxx_std_20)
target_include_directories(c3 PUBLIC "$<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>"
                                     "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")

# A test program turns the assertions on by linking c3_checked directly. That is the library once
# more, compiled with them. It is an object library, so all of it is linked in and the linker takes
# nothing from the plain archive, even where another dependency names that.
if(C3_ASSERTIONS OR C3_FUZZ)
  target_compile_definitions(c3_text PUBLIC C3_ASSERTIONS)
  target_compile_definitions(c3 PUBLIC C3_ASSERTIONS)
  add_library(c3_checked INTERFACE)
  target_link_libraries(c3_checked INTERFACE c3)
elseif(PROJECT_IS_TOP_LEVEL AND BUILD_TESTING)
  file(GLOB sources CONFIGURE_DEPENDS "*/*.cpp")
  add_library(c3_checked OBJECT EXCLUDE_FROM_ALL ${sources})
  target_compile_definitions(c3_checked PUBLIC C3_ASSERTIONS)
  target_include_directories(c3_checked PUBLIC include)
endif()

if(C3_INSTALL)
  install(TARGETS c3 EXPORT c3-targets)
  install(DIRECTORY include/c3 DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endif()
