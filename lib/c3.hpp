// Hierarchies and their orders. The object model is in <c3/types.hpp>.
#pragma once

#include "hierarchy/errors.hpp"
#include "hierarchy/graph.hpp"
#include "hierarchy/hier_format.hpp"
#include "hierarchy/hierarchy.hpp"
#include "hierarchy/names.hpp"
#include "linearize/class_table.hpp"
#include "linearize/conflict.hpp"
#include "linearize/cure.hpp"
#include "linearize/linearization.hpp"
#include "linearize/merge_steps.hpp"
#include "linearize/mro_format.hpp"
#include "linearize/older_orders.hpp"
#include "linearize/reference.hpp"
