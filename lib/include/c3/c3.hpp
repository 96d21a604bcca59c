// Hierarchies and their orders. The object model is in <c3/types.hpp>.
#pragma once

#include "c3/explain/conflict.hpp"
#include "c3/explain/cure.hpp"
#include "c3/explain/merge_steps.hpp"
#include "c3/hierarchy/graph.hpp"
#include "c3/hierarchy/hier_format.hpp"
#include "c3/hierarchy/hierarchy.hpp"
#include "c3/hierarchy/names.hpp"
#include "c3/linearize/class_table.hpp"
#include "c3/linearize/linearization.hpp"
#include "c3/linearize/mro_format.hpp"
#include "c3/linearize/older_orders.hpp"
#include "c3/linearize/reference.hpp"
#include "c3/text/errors.hpp"
