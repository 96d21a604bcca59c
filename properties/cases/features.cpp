#include "properties/cases/features.hpp"

#include <algorithm>
#include <array>

namespace c3::check {
namespace {

using enum ProtocolFeature::Effect;

constexpr auto kFeatures = std::to_array<ProtocolFeature>({
    {"same-names", &Features::same_names, widens_hierarchies},
    {"any-names", &Features::any_names, widens_hierarchies},
    {"bad-bases", &Features::bad_bases, widens_hierarchies},
    {"forward", &Features::forward, widens_hierarchies},
    {"rebase", &Features::rebase, widens_hierarchies},
    {"classic", &Features::classic, widens_hierarchies},
    {"lookup", &Features::lookup, adds_questions},
    {"super", &Features::super, adds_questions},
    {"no-orders", &Features::no_orders, other},
    {"omits-root", &Features::omits_root, other},
    {"never-rejects", &Features::never_rejects, other},
    {"scenarios", &Features::scenarios, other},
    {"exact-errors", &Features::exact_errors, other},
    {"programs", &Features::programs, adds_questions},
});

}  // namespace

Features Features::of_engine(std::string name) {
  Features features;
  features.name = std::move(name);
  for (const ProtocolFeature& feature : kFeatures)
    features.*feature.flag = feature.effect == widens_hierarchies;
  features.scenarios = features.exact_errors = true;
  features.programs = features.support.runs_code = true;
  features.exact_reasons = features.any_hierarchy = true;
  features.inspections = features.self_checks = true;
  return features;
}

std::span<const ProtocolFeature> protocol_features() { return kFeatures; }

std::string_view feature_name(bool Features::* flag) {
  return std::ranges::find(kFeatures, flag, &ProtocolFeature::flag)->name;
}

}  // namespace c3::check
