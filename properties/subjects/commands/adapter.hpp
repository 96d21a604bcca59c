// Subjects that are programs, and speak the adapter protocol.
#pragma once

#include <iosfwd>

#include "properties/subjects/connection.hpp"

namespace c3::check {

/// `advice` is added to the error if the command does not start.
std::unique_ptr<Connection> connect_to_adapter(std::vector<std::string> command,
                                               std::string advice = {});

/// The name in its greeting. Throws ProtocolError if there is none within `seconds`.
std::string name_of_adapter(std::vector<std::string> command, double seconds);

/// The other side: makes an adapter of any subject, until the end of `in`.
void serve(Connection& subject, std::istream& in, std::ostream& out);

}  // namespace c3::check
