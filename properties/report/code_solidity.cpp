#include <fmt/core.h>

#include <unordered_set>

#include "properties/report/code_writing.hpp"

namespace c3::check::code {
namespace {

/// The words that Solidity 0.8 does not take as the name of a contract, each between spaces.
constexpr std::string_view kReservedWords =
    // Keywords, and the three names that the compiler keeps for itself.
    " abstract anonymous as assembly break calldata catch constant constructor continue contract"
    " delete do else emit enum event external fallback false for function hex if immutable import"
    " indexed interface internal is library mapping memory modifier new override payable pragma"
    " private public pure receive return returns storage struct throw true try type unchecked"
    " unicode using view virtual while _ super this"
    // Types without a size, and units.
    " address bool bytes fixed int string ufixed uint"
    " days ether gwei hours minutes seconds weeks wei years"
    // Words that are reserved for later versions.
    " after alias apply auto byte case copyof default define final implements in inline let macro"
    " match mutable null of partial promise reference relocatable sealed sizeof static supports"
    " switch typedef typeof var ";

/// Those words, and the types with a size, such as uint8, bytes32 and fixed128x18.
std::unordered_set<std::string> reserved_names() {
  std::unordered_set<std::string> names;
  for (std::string_view rest = kReservedWords.substr(1); !rest.empty();) {
    const std::size_t length = rest.find(' ');
    names.emplace(rest.substr(0, length));
    rest.remove_prefix(length + 1);
  }
  for (int bytes = 1; bytes <= 32; ++bytes) {
    names.insert(fmt::format("bytes{}", bytes));
    for (const std::string_view sign : {"", "u"}) {
      names.insert(fmt::format("{}int{}", sign, 8 * bytes));
      for (int decimals = 0; decimals <= 80; ++decimals)
        names.insert(fmt::format("{}fixed{}x{}", sign, 8 * bytes, decimals));
    }
  }
  return names;
}

bool can_name_contract(const std::string& name) {
  static const std::unordered_set<std::string> reserved = reserved_names();
  return is_word(name, "_$") && !reserved.contains(name);
}

}  // namespace

std::string in_solidity(const Question& question) {
  const HierarchyCase& shown = question.shown;
  Names contracts = question.distinct_names();
  for (ClassId id = 0; id < shown.size(); ++id) {
    if (!can_name_contract(question.names[id]))
      contracts[id] = question.unused_name(fmt::format("Contract_{}", id));
  }
  std::string out = "// Solidity lists bases from the most basic to the most derived.\n";
  for (ClassId id = 0; id < shown.size(); ++id) {
    const ClassList reversed(shown.bases(id).rbegin(), shown.bases(id).rend());
    out += fmt::format("contract {}{}{} {{}}{}\n", contracts[id], reversed.empty() ? "" : " is ",
                       join(reversed, contracts),
                       real_name_comment("//", contracts[id], question.names[id]));
  }
  return out;
}

}  // namespace c3::check::code
