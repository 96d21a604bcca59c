#pragma once

#include "properties/subjects/commands/tools.hpp"
#include "properties/subjects/commands/workspace.hpp"
#include "properties/subjects/controls.hpp"

namespace c3::check {

/// What the controls have shown of a tool.
struct Lessons {
  std::optional<Features> features;
  /// For a checker: programs that it is known to complain about.
  std::vector<Case> witnesses;
  /// False if it prints a traceback even for the controls, so that one shows nothing.
  bool heeds_internal_errors = false;
  /// It holds the caches that the checker made.
  Workspace caches;
};

/// What checkers and runtimes have in common. Each request is one run of the command, so there is
/// nothing to restart, and the controls are run only once. Hierarchies are asked as programs.
class ToolConnection : public Connection {
 public:
  ToolConnection(ToolOptions options, std::shared_ptr<Lessons> lessons)
      : options_(std::move(options)), lessons_(std::move(lessons)) {}

  Features start(double seconds) final;
  std::optional<Answer> exchange(std::span<const Case> cases, std::span<Answer> answers,
                                 double seconds) final;

 protected:
  /// Runs the controls, and sets the features that follow from them.
  virtual void learn_features() = 0;
  /// Runs the command on programs and scenarios, and leaves its result in `last_`. Returns false if
  /// the answers are not to be had from that.
  virtual bool ask(std::span<const Case* const> cases, std::span<Answer> answers,
                   double seconds) = 0;

  /// `ask`, for controls. Throws ProtocolError if the command takes too long.
  bool ask_controls(std::span<const Case> cases, std::span<Answer> answers);
  [[nodiscard]] double control_wait() const { return control_wait_; }

  ToolOptions options_;
  std::shared_ptr<Lessons> lessons_;
  Features features_;
  Workspace workspace_;
  CommandResult last_;

 private:
  double control_wait_ = 0;
};

}  // namespace c3::check
