// Our own engines and object model, as a subject.
#pragma once

#include "c3/linearize/class_table.hpp"
#include "properties/subjects/function.hpp"

namespace c3::check {

/// Makes the Inspections that a case asks for. It is reused so that its memory is.
class Inspector {
 public:
  /// `answer` has the verdicts on `state`, which is the hierarchy after its changes of bases.
  /// `orders` are the optimized engine's for it.
  void inspect(const HierarchyCase& asked, const Hierarchy& state, const Linearization& orders,
               Answer& answer);

 private:
  ClassTable table_;
};

/// The optimized engine and the object model. In a case of more than kLargestGenerated classes it
/// checks every class with a single base by itself, so those need not be asked about.
/// The model is not compared with itself, so its traces are left out unless they are asked for.
AnswerFunction engine_function(bool gives_traces = false);
Features engine_features();

/// They run in a child process, so that their crash or hang is a finding.
std::unique_ptr<Connection> connect_to_engines();

}  // namespace c3::check
