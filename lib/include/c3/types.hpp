// CPython's class creation, instance creation and attribute lookup.
#pragma once

#include "c3/types/library.hpp"
#include "c3/types/runtime.hpp"
