#pragma once

#include <iosfwd>

#include "properties/subjects/subject.hpp"

namespace c3::check {

/// Starts `command` and reads its greeting. `timeout` is the longest wait for one answer, in
/// seconds. After a crash or hang the process is restarted and the batch bisected. This and the
/// subject's `answer` throw ProtocolError.
std::unique_ptr<Subject> make_process_subject(std::vector<std::string> command, double timeout);

/// The other side: makes an adapter of a subject in this process, until the end of `in`.
void serve(Subject& subject, std::istream& in, std::ostream& out);

}  // namespace c3::check
