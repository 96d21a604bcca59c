// What CPython does with each step of a program, according to the object model.
#pragma once

#include "c3/types/object.hpp"
#include "c3/types/version.hpp"
#include "properties/cases/program.hpp"
#include "properties/cases/trace.hpp"

namespace c3::check {

struct PredictedStep {
  /// Its kind is `unknown` if the model cannot tell, or the step uses one that raised. Then
  /// `result.message` says why.
  StepResult result;
  /// If it raised: the rule that it broke.
  types::Refusal refusal = types::Refusal::other;
};

using Prediction = std::vector<PredictedStep>;

/// Runs the program on a fresh `runtime`, which cannot be used afterwards. With `orders`, each
/// class's order is also compared with the merge-free oracle's.
Prediction predict(const Program& program, types::Runtime& runtime,
                   SelfChecks::Tally* orders = nullptr);
/// The same on the object model itself.
Prediction predict(const Program& program, types::Version version,
                   SelfChecks::Tally* orders = nullptr);

/// What a method prints when it is called.
std::string method_label(std::string_view class_label, std::string_view method);

/// Whether a subject's result is the predicted one. Messages are not compared, and neither is the
/// class of an exception unless the subject names it.
bool agrees(const StepResult& given, const StepResult& predicted);

}  // namespace c3::check
