find_package(Boost 1.74 REQUIRED CONFIG)
find_package(fmt 8 REQUIRED)
find_package(nlohmann_json 3.10 REQUIRED)
find_package(Threads REQUIRED)

add_library(c3_verify STATIC
  adapters/protocol_encode.cpp
  adapters/protocol_parse.cpp
  adapters/solved_cases.cpp
  cases/case.cpp
  cases/case_file.cpp
  cases/labels.cpp
  generators/case_stream.cpp
  generators/codec.cpp
  generators/conform.cpp
  generators/families.cpp
  generators/hierarchies.cpp
  generators/hierarchy_edits.cpp
  generators/scenario_edits.cpp
  generators/scenarios.cpp
  generators/shapes.cpp
  generators/shrinker.cpp
  generators/twists.cpp
  laws/cycles.cpp
  laws/depth_first_laws.cpp
  laws/engine_laws.cpp
  laws/laws.cpp
  laws/lookups.cpp
  laws/oracle.cpp
  laws/order_laws.cpp
  laws/rejection_laws.cpp
  laws/relations.cpp
  laws/scenario_laws.cpp
  laws/trial.cpp
  report/explanation.cpp
  report/source_code.cpp
  report/text_report.cpp
  runner/checker.cpp
  runner/enumerate.cpp
  runner/known.cpp
  runner/mistakes.cpp
  runner/pacer.cpp
  runner/probes.cpp
  runner/replay.cpp
  runner/run.cpp
  runner/search.cpp
  runner/signature.cpp
  runner/subject.cpp
  runner/triage.cpp
  scenarios/execution.cpp
  scenarios/hooks.cpp
  scenarios/python_program.cpp
  scenarios/scenario.cpp
  scenarios/self_checks.cpp
  verify.cpp)
add_library(c3::verify ALIAS c3_verify)
set_target_properties(c3_verify PROPERTIES EXPORT_NAME verify)
target_include_directories(c3_verify PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}>")
target_compile_definitions(c3_verify PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS)
target_link_libraries(c3_verify PUBLIC c3::c3 Threads::Threads
                                PRIVATE "$<BUILD_INTERFACE:Boost::headers>" "$<BUILD_INTERFACE:nlohmann_json::nlohmann_json>")
c3_public_header(verify.hpp)

if(C3_FUZZ STREQUAL "EXTERNAL")
  # The caller may choose another standard library, which rules out prebuilt C++ libraries.
  target_link_libraries(c3_verify PUBLIC "$<BUILD_INTERFACE:fmt::fmt-header-only>")
else()
  target_link_libraries(c3_verify PUBLIC fmt::fmt)

  # What only the program needs: child processes, drawings and reports for other programs.
  set(Boost_USE_STATIC_LIBS ON)
  find_package(Boost 1.74 REQUIRED CONFIG COMPONENTS filesystem)
  add_library(c3_tooling STATIC
    adapters/bundled.cpp
    adapters/child.cpp
    adapters/process_subject.cpp
    report/drawing.cpp
    report/json_report.cpp
    report/junit_report.cpp)
  target_compile_definitions(c3_tooling PRIVATE BOOST_ALLOW_DEPRECATED_HEADERS BOOST_BIND_GLOBAL_PLACEHOLDERS)
  target_link_libraries(c3_tooling PUBLIC c3::verify Boost::filesystem nlohmann_json::nlohmann_json)
endif()

if(C3_INSTALL)
  install(TARGETS c3_verify EXPORT c3-verify-targets)
endif()
