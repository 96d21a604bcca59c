// The messages of the adapter protocol, version 1. docs/protocol.md is its description.
#pragma once

#include "properties/cases/answer.hpp"
#include "properties/cases/features.hpp"

namespace c3::check {

/// A subject would not start, or did not follow the protocol.
class ProtocolError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

struct Greeting {
  Features features;
  std::size_t max_batch = 1000;
};

struct FeatureName {
  std::string_view name;
  bool Features::* flag;
};
std::span<const FeatureName> feature_names();

// Our side. Lines are given and returned without their newline; parsing throws ProtocolError.
Greeting parse_greeting(std::string_view line);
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
