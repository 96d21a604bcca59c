// Every case that our engines check crosses to their process and back, so this must cost little
// beside the laws. Hence plain memory copies, and no allocation once the buffers have grown.
#include "properties/cases/packing.hpp"

#include <cstring>

namespace c3::check {
namespace {

template <typename Value, typename Wanted>
concept Is = std::same_as<std::remove_const_t<Value>, Wanted>;

template <typename Value>
concept Plain = std::is_trivially_copyable_v<Value>;

// Each of these lists the fields of one type, for a Packer and an Unpacker alike.
void fields(auto& io, Is<ClassDecl> auto& of) {
  io(of.bases, of.name, of.classic, of.implied_root);
}
void fields(auto& io, Is<BasesChange> auto& of) { io(of.id, of.bases); }
void fields(auto& io, Is<Lookup> auto& of) { io(of.on, of.after, of.defined_in); }
void fields(auto& io, Is<HierarchyCase> auto& of) {
  io(of.classes, of.rooted, of.rebases, of.ask, of.lookups, of.inspections);
}
void fields(auto& io, Is<Attribute> auto& of) { io(of.key, of.value); }
void fields(auto& io, Is<Statement> auto& of) {
  io(of.action, of.name, of.argument, of.operands, of.metaclass, of.members);
}
void fields(auto& io, Is<MethodDecl> auto& of) { io(of.name, of.form); }
void fields(auto& io, Is<Step> auto& of) {
  io(of.verb, of.name, of.uses, of.module, of.metaclass, of.slots, of.nested, of.type_parameter,
     of.constant, of.methods);
}
void fields(auto& io, Is<Program> auto& of) { io(of.steps, of.stub); }
void fields(auto& io, Is<StepResult> auto& of) { io(of.kind, of.output, of.error, of.message); }
void fields(auto& io, Is<SelfChecks::Tally> auto& of) { io(of.exercised, of.breach); }
void fields(auto& io, Is<SelfChecks> auto& of) {
  io(of.cache, of.cooperative_super, of.metaclass, of.refusal, of.orders);
}
void fields(auto& io, Is<SecondOpinion> auto& of) {
  io(of.given, of.position);
  if (of.given && of.position) io(of.resolution.status, of.resolution.classes);
}
void fields(auto& io, Is<Explanation> auto& of) {
  io(of.position);
  if (of.position) {
    io(of.conflict, of.cures.reordering, of.cures.no_reordering_helps, of.cures.removal,
       of.cures.removal_keeps_ancestors, of.cures.redundant_bases, of.cures.cut_short);
  }
}
void fields(auto& io, Is<Answer> auto& of) {
  io(of.outcome, of.message, of.verdicts, of.entries, of.rebased, of.found, of.trace, of.reference,
     of.one_at_a_time, of.explanation);
  if (of.verdicts.empty()) io(of.self_checks, of.steps);
}

class Packer {
 public:
  explicit Packer(std::string& bytes) : bytes_(bytes) {}
  void operator()(const auto&... values) { (put(values), ...); }
  void finish() { bytes_.resize(used_); }

 private:
  void copy(const void* from, std::size_t size) {
    if (used_ + size > bytes_.size()) [[unlikely]]
      bytes_.resize(used_ + size + (used_ / 8) + 256);
    std::memcpy(bytes_.data() + used_, from, size);
    used_ += size;
  }

  template <typename Value>
  void put(const Value& value) {
    if constexpr (std::ranges::range<Value>) {
      put(static_cast<std::uint32_t>(value.size()));
      if constexpr (std::ranges::contiguous_range<Value> && Plain<typename Value::value_type>) {
        if (!value.empty()) copy(value.data(), value.size() * sizeof(value[0]));
      } else {
        for (const auto& item : value) put(item);
      }
    } else if constexpr (Plain<Value>) {
      copy(&value, sizeof value);
    } else if constexpr (Is<Value, Case>) {
      put(static_cast<std::uint8_t>(value.index()));
      std::visit(*this, value);
    } else {
      fields(*this, value);
    }
  }

  std::string& bytes_;
  std::size_t used_ = 0;
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : rest_(bytes) {}
  void operator()(auto&... values) { (get(values), ...); }

  /// A number of items. Each takes at least a byte, which bounds it.
  std::size_t count() {
    std::uint32_t items = 0;
    get(items);
    require(items);
    return items;
  }

 private:
  void require(std::size_t size) const {
    if (size > rest_.size()) throw std::length_error("a packed message ends too soon");
  }
  void copy(void* to, std::size_t size) {
    require(size);
    std::memcpy(to, rest_.data(), size);
    rest_.remove_prefix(size);
  }

  void get(std::vector<bool>& flags) {
    flags.resize(count());
    for (auto&& flag : flags) {
      bool value = false;
      get(value);
      flag = value;
    }
  }
  void get(std::vector<ClassDecl>& classes) {
    resize_reusing(classes, count());
    for (ClassDecl& declared : classes) fields(*this, declared);
  }
  void get(Case& value) {
    static_assert(std::is_same_v<Case, std::variant<HierarchyCase, Scenario, Program>>);
    std::uint8_t kind = 0;
    get(kind);
    if (kind == 0) return get(make_hierarchy(value));
    kind == 1 ? get(value.emplace<Scenario>()) : get(value.emplace<Program>());
  }
  template <typename Value>
  void get(Value& value) {
    if constexpr (std::ranges::range<Value>) {
      if (const std::size_t size = count(); size != value.size()) value.resize(size);
      if constexpr (Plain<typename Value::value_type>) {
        if (!value.empty()) copy(value.data(), value.size() * sizeof(value[0]));
      } else {
        for (auto& item : value) get(item);
      }
    } else if constexpr (Plain<Value>) {
      copy(&value, sizeof value);
    } else {
      fields(*this, value);
    }
  }

  std::string_view rest_;
};

void pack_all(const auto& items, std::string& bytes) {
  Packer packer(bytes);
  packer(items);
  packer.finish();
}

}  // namespace

void pack(std::span<const Case> cases, std::string& bytes) { pack_all(cases, bytes); }

void pack(std::span<const Answer> answers, std::string& bytes) { pack_all(answers, bytes); }

void unpack(std::string_view bytes, std::vector<Case>& cases) { Unpacker{bytes}(cases); }

void unpack(std::string_view bytes, std::span<Answer> answers) {
  Unpacker unpacker(bytes);
  if (unpacker.count() != answers.size())
    throw std::length_error("a packed message has the wrong number of answers");
  for (Answer& answer : answers) {
    answer.clear();
    unpacker(answer);
  }
}

}  // namespace c3::check
