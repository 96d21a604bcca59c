// The messages of the adapter protocol, version 1. docs/protocol.md is its description.
#pragma once

#include "properties/subjects/connection.hpp"

namespace c3::check {

// Our side. Lines are given and returned without their newline; parsing throws ProtocolError.
Features parse_greeting(std::string_view line);
std::string encode_request(std::span<const Case> cases, const Features& features);
void parse_reply(std::string_view line, std::span<const Case> cases, const Features& features,
                 std::span<Answer> answers);

// The subject's side.
std::string encode_greeting(const Features& features);
std::vector<Case> parse_request(std::string_view line, const Features& features);
std::string encode_reply(std::span<const Answer> answers);

/// One object with the keys of a case and of its result.
std::string encode_solved_case(const Case& solved, const Answer& answer, const Features& features);

}  // namespace c3::check
