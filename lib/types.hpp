// CPython's class creation, instance creation and attribute lookup.
#pragma once

#include "types/runtime.hpp"
