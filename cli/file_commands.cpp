// mro, explain and trace: the commands that show what one file means.
#include <fmt/format.h>

#include <numeric>

#include "c3/c3.hpp"
#include "cli/commands.hpp"
#include "cli/console.hpp"
#include "properties/cases/case_file.hpp"
#include "properties/oracle/execution.hpp"
#include "properties/report/explanation.hpp"
#include "properties/report/source_code.hpp"

namespace c3::cli {
namespace {

/// Several gigabytes of text. A chain of a million classes is small, but its orders are not.
constexpr std::size_t kMostPrintedEntries = std::size_t{1} << 29;

ClassList find_classes(const Hierarchy& hierarchy, std::span<const std::string> names,
                       const std::filesystem::path& file) {
  std::optional<NameIndex> index;
  if (names.size() > 8) index.emplace(hierarchy);
  ClassList ids;
  for (const std::string& name : names) {
    const std::optional<ClassId> id = index ? index->find(name) : hierarchy.find(name);
    if (!id)
      throw InputError(source_name(file), 0,
                       "has no class " + mention(name) + did_you_mean(name, hierarchy));
    ids.push_back(*id);
  }
  return ids;
}

void check_output_size(std::size_t entries) {
  if (entries > kMostPrintedEntries) {
    throw LimitError(
        fmt::format("the orders hold more than the limit of {} entries for one output; name the "
                    "classes that you need",
                    kMostPrintedEntries));
  }
}

template <typename Orders>
int print_orders(const Hierarchy& hierarchy, ClassSpan ids, Orders& orders) {
  constexpr std::size_t kChunk = std::size_t{1} << 16;
  int status = 0;
  std::string text;
  for (const ClassId id : ids) {
    if (orders.status(id) != Status::ok) status = kFinding;
    append_mro_line(text, hierarchy, id, orders.status(id), orders.order(id));
    if (text.size() < kChunk) continue;
    print(text);
    text.clear();
  }
  print(text);
  return status;
}

/// No order is shorter than the longest path up from its class.
std::size_t least_entries(const Hierarchy& hierarchy, ClassSpan ids, const OlderOrders& orders) {
  std::vector<std::size_t> depth(hierarchy.size(), 1);
  for (const ClassId id : dependency_order(hierarchy).classes) {
    for (const ClassId base : hierarchy.bases(id)) depth[id] = std::max(depth[id], depth[base] + 1);
  }
  return std::accumulate(ids.begin(), ids.end(), std::size_t{0}, [&](std::size_t sum, ClassId id) {
    return sum + (orders.status(id) == Status::ok ? depth[id] : 0);
  });
}

template <typename Work>
int naming_the_file(const std::filesystem::path& file, const Work& work) {
  try {
    return work();
  } catch (const LimitError& error) {
    throw InputError(source_name(file), 0, error.what());
  }
}

}  // namespace

int run_mro(const std::filesystem::path& file, const std::vector<std::string>& classes,
            const std::string& order) {
  const Document document = read_document(file);
  const Hierarchy& hierarchy = document.hierarchy;
  ClassList ids = find_classes(hierarchy, classes, file);
  if (ids.empty()) {
    ids.resize(document.lines.size());
    std::iota(ids.begin(), ids.end(), 0);
  }
  return naming_the_file(file, [&] {
    if (order == "c3") {
      const Linearization orders = linearize(hierarchy);
      check_output_size(std::accumulate(
          ids.begin(), ids.end(), std::size_t{0},
          [&](std::size_t sum, ClassId id) { return sum + orders.order(id).size(); }));
      return print_orders(hierarchy, ids, orders);
    }
    const OlderOrder kind = order == "keep-last" ? OlderOrder::keep_last : OlderOrder::python22;
    OlderOrders orders(hierarchy, order == "depth-first" ? OlderOrder::depth_first : kind);
    check_output_size(least_entries(hierarchy, ids, orders));
    return print_orders(hierarchy, ids, orders);
  });
}

int run_explain(const std::filesystem::path& file, const std::string& name, bool dot) {
  const Document document = read_document(file);
  const ClassId id = find_classes(document.hierarchy, {&name, 1}, file)[0];
  return naming_the_file(file, [&] {
    const Linearization orders = linearize(document.hierarchy);
    print(dot ? check::draw(document.hierarchy, orders, id)
              : check::explain(document, source_name(file), orders, id));
    return orders.status(id) == Status::ok ? 0 : kFinding;
  });
}

int run_trace(const std::filesystem::path& file, const std::string& version, bool as_python) {
  const check::Scenario scenario = check::parse_scenario(read_file(file), source_name(file));
  const types::Version python{version[0] - '0', std::stoi(version.substr(2))};
  if (as_python) {
    print(check::scenario_code(scenario, python));
    return 0;
  }
  const check::Execution execution = check::execute(scenario, python);
  const std::string text = check::format_scenario(scenario);
  TextLines statements(text, "");
  print(fmt::format("python {}\n", version));
  auto entry = execution.trace.begin();
  for (const check::StatementFacts& facts : execution.facts) {
    statements.next();
    print(fmt::format("# {}{}\n", statements.line(), facts.ran ? "" : " (left out)"));
    if (!facts.ran) continue;
    for (++entry; entry != execution.trace.end() && !entry->starts_with("# "); ++entry) {
      std::string line = *entry;
      std::ranges::replace(line, '\n', ' ');
      print(line + '\n');
    }
  }
  return 0;
}

}  // namespace c3::cli
