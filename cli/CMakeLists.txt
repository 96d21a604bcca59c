find_package(CLI11 2.1 REQUIRED)

set(scripts_folder "${CMAKE_INSTALL_DATADIR}/c3check")
file(RELATIVE_PATH scripts_from_bin "/${CMAKE_INSTALL_BINDIR}" "/${scripts_folder}")

add_executable(c3check check_commands.cpp check_session.cpp console.cpp file_commands.cpp main.cpp tool_commands.cpp)
set_target_properties(c3check PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
target_compile_definitions(c3check PRIVATE C3CHECK_VERSION="${PROJECT_VERSION}" C3CHECK_SCRIPTS_FROM_BIN="${scripts_from_bin}")
target_link_libraries(c3check PRIVATE c3_tooling CLI11::CLI11)

# c3_scripts(FROM TO PATTERN): the files under FROM that match go under TO in the scripts folder.
# The build tree has the layout of an installation, so the program finds its scripts in one way.
function(c3_scripts from to pattern)
  file(GLOB files CONFIGURE_DEPENDS RELATIVE "${from}" "${from}/${pattern}")
  foreach(file IN LISTS files)
    cmake_path(SET copy NORMALIZE "${scripts_folder}/${to}/${file}")
    configure_file("${from}/${file}" "${PROJECT_BINARY_DIR}/${copy}" COPYONLY)
    if(C3_INSTALL)
      cmake_path(GET copy PARENT_PATH folder)
      install(FILES "${from}/${file}" DESTINATION "${folder}")
    endif()
  endforeach()
endfunction()

# The program lists whatever manifests it finds, so the copy of a removed adapter must not stay.
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/${scripts_folder}/adapters")
c3_scripts("${PROJECT_SOURCE_DIR}/properties/adapters" adapters "*/*.*")
c3_scripts("${CMAKE_CURRENT_SOURCE_DIR}" . "*.py")

if(C3_INSTALL)
  install(TARGETS c3check)
endif()
