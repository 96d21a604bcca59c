// CPython's class creation, instance creation and attribute lookup.
#pragma once

#include "c3/types/runtime.hpp"
