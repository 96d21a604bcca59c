find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Threads REQUIRED)

# The caller of an external fuzz build may choose another standard library, which rules out
# prebuilt C++ libraries.
if(C3_FUZZ STREQUAL "EXTERNAL")
  set(fmt_target fmt::fmt-header-only)
else()
  set(fmt_target fmt::fmt)
endif()
add_compile_definitions(BOOST_ALLOW_DEPRECATED_HEADERS BOOST_BIND_GLOBAL_PLACEHOLDERS)

# c3_verifier_folder(PATH DEPENDS...): the sources in properties/PATH, as the target c3_PATH.
function(c3_verifier_folder path)
  file(GLOB sources CONFIGURE_DEPENDS "${path}/*.cpp")
  string(REPLACE "/" "_" name "${path}")
  c3_folder(c3_${name} HEADERS "${CMAKE_CURRENT_SOURCE_DIR}/${path}" AS properties/${path}
            SOURCES ${sources} DEPENDS ${ARGN})
endfunction()

c3_verifier_folder(cases c3::c3 ${fmt_target} Boost::headers)
c3_verifier_folder(oracle c3_cases Boost::headers)
c3_verifier_folder(programs c3_oracle)
c3_verifier_folder(laws c3_programs)
c3_verifier_folder(generators c3_programs)
c3_verifier_folder(shrink c3_generators)
c3_verifier_folder(findings c3_laws)
c3_verifier_folder(budget)
c3_verifier_folder(subjects c3_budget c3_programs nlohmann_json::nlohmann_json Threads::Threads)
c3_verifier_folder(runner c3_findings c3_shrink c3_subjects)
c3_verifier_folder(report c3_runner)
c3_verifier_folder(library c3_report)

c3_archive(c3_verify c3_cases c3_oracle c3_programs c3_laws c3_generators c3_shrink c3_findings
           c3_budget c3_subjects c3_runner c3_report c3_library)
add_library(c3::verify ALIAS c3_verify)
set_target_properties(c3_verify PROPERTIES EXPORT_NAME verify)
target_link_libraries(c3_verify PUBLIC c3::c3 Threads::Threads ${fmt_target})

# The verifier with its internal headers, for the program, the fuzzers and the tests.
add_library(c3_verifier INTERFACE)
target_include_directories(c3_verifier INTERFACE "${PROJECT_SOURCE_DIR}")
target_link_libraries(c3_verifier INTERFACE c3::verify)

# Only the program starts commands, so users of c3::verify need no compiled part of Boost.
if(NOT C3_FUZZ STREQUAL "EXTERNAL")
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS filesystem)
  c3_verifier_folder(subjects/commands c3_subjects Boost::filesystem)
  c3_archive(c3_tooling c3_subjects_commands)
  target_link_libraries(c3_tooling PUBLIC c3_verifier Boost::filesystem nlohmann_json::nlohmann_json)
endif()

if(C3_INSTALL)
  install(TARGETS c3_verify EXPORT c3-verify-targets)
endif()
