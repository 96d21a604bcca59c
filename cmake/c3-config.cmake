# c3::c3 needs nothing else. c3::verify needs fmt, and is defined only where that is found.
include("${CMAKE_CURRENT_LIST_DIR}/c3-targets.cmake")

if(EXISTS "${CMAKE_CURRENT_LIST_DIR}/c3-verify-targets.cmake")
  find_package(fmt QUIET)
  find_package(Threads QUIET)
  if(fmt_FOUND AND Threads_FOUND)
    include("${CMAKE_CURRENT_LIST_DIR}/c3-verify-targets.cmake")
  endif()
endif()

if("verify" IN_LIST c3_FIND_COMPONENTS AND c3_FIND_REQUIRED_verify AND NOT TARGET c3::verify)
  set(c3_FOUND FALSE)
  set(c3_NOT_FOUND_MESSAGE "c3::verify needs the fmt package (libfmt-dev), and c3 built with C3_BUILD_VERIFIER")
endif()
