// What verify, replay and enumerate have in common: choosing the subject, and reporting on a run.
#pragma once

#include "cli/commands.hpp"
#include "properties/report/report.hpp"

namespace c3::cli {

using Check =
    std::function<check::Report(const check::ConnectionFactory&, const check::RunOptions&)>;

[[nodiscard]] bool is_built_in(const CheckArguments& arguments);

/// Runs `work` and writes every report that was asked for, whatever goes wrong. Returns the exit
/// status; if a signal ended the run, this process then dies of it.
int run_session(const CheckArguments& arguments, const Check& work);

}  // namespace c3::cli
