#include "properties/laws/trial.hpp"

#include <fmt/core.h>

#include "properties/cases/labels.hpp"

namespace c3::check {
namespace {

Symptom symptom_of(Status truth, const Verdict& verdict) {
  if (!verdict.accepted)
    return truth == Status::ok ? Symptom::rejects_valid : Symptom::wrong_reason;
  if (truth == Status::ok) return Symptom::wrong_order;
  if (truth == Status::duplicate_base) return Symptom::accepts_duplicate;
  return truth == Status::cycle ? Symptom::accepts_cycle : Symptom::accepts_inconsistent;
}

std::string rejection_text(Status reason) {
  return reason == Status::ok ? "rejected" : fmt::format("rejected ({})", to_string(reason));
}

}  // namespace

void Trial::open(const Case& opened, const Answer& given) {
  case_ = &opened;
  asked_ = std::get_if<HierarchyCase>(&opened);
  answer_ = &given;
  has_hierarchy_ = false;
  python22_.reset();
  prediction_.reset();
  names_.clear();
  order_ = {};
  if (asked_ == nullptr || given.outcome != Outcome::answered) return;
  const HierarchyCase& question = *asked_;
  if (question.rebases.empty()) {
    oracle.judge(question);
  } else {
    valid_rebases_ = apply_rebases(question, &given.rebased, rebased_, oracle);
  }
  places_.assign(question.size(), 0);
  verdicts_.assign(question.size(), nullptr);
  for (std::size_t i = 0; i < question.ask.size(); ++i)
    verdicts_[question.ask[i]] = &given.verdicts[i];
  if (scratch.place.size() < question.size()) {
    for (auto* table : {&scratch.place, &scratch.rank, &scratch.latest})
      table->resize(question.size());
  }
}

const Hierarchy& Trial::hierarchy() {
  if (!std::exchange(has_hierarchy_, true)) to_hierarchy(state(), hierarchy_);
  return hierarchy_;
}

const Prediction& Trial::prediction() {
  return prediction_ ? *prediction_ : prediction_.emplace(predict(program(), features.python));
}

OlderOrders& Trial::python22() {
  return python22_ ? *python22_ : python22_.emplace(hierarchy(), OlderOrder::python22);
}

void Trial::focus(std::size_t position) {
  for (const ClassId member : order_) places_[member] = 0;
  position_ = position;
  order_ = verdict().has_order ? answer_->classes(verdict()) : ClassSpan();
  for (auto place = static_cast<std::uint32_t>(order_.size()); place > 0; --place)
    places_[order_[place - 1]] = place;
  has_c3_order_ = verdict().has_order && oracle.has_chains(id()) && !oracle.mixed(id());
}

Ruling Trial::class_broken(std::string detail) {
  const ClassSpan truth = oracle.order(id());
  const auto difference =
      static_cast<std::size_t>(std::ranges::mismatch(truth, order_).in1 - truth.begin());
  const std::string expected =
      oracle.accepts(id()) ? show(truth, difference) : rejection_text(oracle.status(id()));
  std::string actual = verdict().accepted ? "accepted" : rejection_text(verdict().reason);
  if (verdict().has_order) actual = order_.empty() ? "an empty order" : show(order_, difference);
  return broken({.symptom = symptom_of(oracle.status(id()), verdict()),
                 .detail = std::move(detail),
                 .expected = name(id()) + ": " + expected,
                 .actual = name(id()) + ": " + actual,
                 .blame = {Blame::Part::asked_class, position_}});
}

const std::string& Trial::name(ClassId id) {
  if (names_.empty()) names_ = distinct_labels(*asked_, features);
  return names_[id];
}

std::string Trial::show(ClassSpan ids, std::size_t centre) {
  constexpr std::size_t kMost = 24;
  const std::size_t first =
      ids.size() <= kMost ? 0 : std::min(centre - std::min(centre, kMost / 2), ids.size() - kMost);
  const std::size_t end = std::min(ids.size(), first + kMost);
  std::string text = first == 0 ? "" : fmt::format("({} more) ", first);
  for (std::size_t i = first; i < end; ++i) text.append(i == first ? "" : " ").append(name(ids[i]));
  return end == ids.size() ? text : fmt::format("{} ({} more)", text, ids.size() - end);
}

}  // namespace c3::check
