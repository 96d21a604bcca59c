find_package(CLI11 2.1 REQUIRED)

set(scripts_folder "${CMAKE_INSTALL_DATADIR}/c3check")
file(RELATIVE_PATH scripts_from_bin "/${CMAKE_INSTALL_BINDIR}" "/${scripts_folder}")

add_executable(c3check check_commands.cpp console.cpp file_commands.cpp main.cpp tool_commands.cpp)
set_target_properties(c3check PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${CMAKE_INSTALL_BINDIR}")
target_compile_definitions(c3check PRIVATE C3CHECK_VERSION="${PROJECT_VERSION}" C3CHECK_SCRIPTS_FROM_BIN="${scripts_from_bin}")
target_link_libraries(c3check PRIVATE c3_tooling CLI11::CLI11)

# The build tree has the layout of an installation, so the program finds its scripts in one way.
file(GLOB scripts CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/properties/adapters/scripts/*.*" "${CMAKE_CURRENT_SOURCE_DIR}/*.py")
foreach(script IN LISTS scripts)
  get_filename_component(name "${script}" NAME)
  configure_file("${script}" "${PROJECT_BINARY_DIR}/${scripts_folder}/${name}" COPYONLY)
endforeach()

if(C3_INSTALL)
  install(TARGETS c3check)
  install(FILES ${scripts} DESTINATION "${scripts_folder}")
endif()
