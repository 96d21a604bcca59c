#include <fmt/core.h>

#include <algorithm>

#include "properties/report/code_writing.hpp"

namespace c3::check::code {
namespace {

// An inconsistent class makes get_linear_isa die, so each is asked inside an eval.
constexpr std::string_view kPrintOrder =
    R"(sub print_order { print eval { "@{mro::get_linear_isa($_[0], 'c3')}\n" } // $@ }
)";

// Perl's next::method can only start from the method that calls it, so this walks the order.
constexpr std::string_view kCallAfter = R"(sub call_after {
    my ($after, $class, $method) = @_;
    my @order = @{mro::get_linear_isa($class, "c3")};
    1 while @order && shift(@order) ne $after;
    my ($owner) = grep { defined &{"${_}::$method"} } @order;
    return defined $owner ? &{"${owner}::$method"}() : undef;
}
)";

/// A symbol of a package, to be written after a sigil.
std::string symbol(const std::string& package, const std::string& name) {
  const std::string full = package + "::" + name;
  return is_word(package) ? full : "{" + literal(full, Escapes::perl) + "}";
}

std::string lookup_lines(const Question& question, const Names& packages, const Names& quoted) {
  std::string out;
  if (std::ranges::any_of(question.lookups,
                          [](const Lookup& lookup) { return lookup.after != kNoClass; }))
    out += kCallAfter;
  for (std::size_t index = 0; index < question.lookups.size(); ++index) {
    const Lookup& lookup = question.lookups[index];
    const std::string method = question.attribute(index);
    for (const ClassId id : lookup.defined_in) {
      out += fmt::format("*{} = sub {{ {} }};\n", symbol(packages[id], method),
                         literal(question.names[id], Escapes::perl));
    }
    const std::string call =
        lookup.after == kNoClass
            ? fmt::format(R"(mro::set_mro({0}, "c3"); {0}->{1})", quoted[lookup.on], method)
            : fmt::format(R"(call_after({}, {}, "{}"))", quoted[lookup.after], quoted[lookup.on],
                          method);
    out += fmt::format("print eval {{ {} }} // \"None\", \"\\n\";\n", call);
  }
  return out;
}

}  // namespace

std::string in_perl(const Question& question) {
  const HierarchyCase& shown = question.shown;
  // A package is known by its name alone, so two classes cannot share one.
  const Names packages = question.distinct_names();
  Names quoted;
  for (const std::string& package : packages) quoted.push_back(literal(package, Escapes::perl));

  std::string out = "use mro;\n";
  if (!std::ranges::all_of(packages, is_ascii)) out += "use utf8;\nbinmode STDOUT, \":utf8\";\n";
  // Perl dies at the assignment that closes a cycle.
  const bool may_have_cycle = !shown.bases_come_first() || !shown.rebases.empty();
  const auto assign = [&](ClassId id, ClassSpan bases) {
    const std::string assignment =
        fmt::format("@{} = ({})", symbol(packages[id], "ISA"), join(bases, quoted));
    out +=
        may_have_cycle ? fmt::format("eval {{ {}; 1 }} or warn $@;", assignment) : assignment + ";";
    out += real_name_comment("#", packages[id], question.names[id]) + '\n';
  };
  for (ClassId id = 0; id < shown.size(); ++id) assign(id, shown.bases(id));
  for (const BasesChange& change : shown.rebases) assign(change.id, change.bases);
  if (!question.prints_only_the_lookup()) {
    out += kPrintOrder;
    for (const ClassId id : shown.ask) out += fmt::format("print_order({});\n", quoted[id]);
  }
  return out + lookup_lines(question, packages, quoted);
}

}  // namespace c3::check::code
