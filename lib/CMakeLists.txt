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

if(C3_INSTALL)
  install(TARGETS c3 EXPORT c3-targets)
  install(DIRECTORY include/c3 DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
endif()
