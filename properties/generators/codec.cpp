#include "properties/generators/codec.hpp"

#include <algorithm>

#include "properties/generators/twists.hpp"

namespace c3::check {
namespace {

constexpr std::uint32_t kCountBits = 7;
constexpr std::uint32_t kAnyClass = 8;
constexpr std::uint32_t kClassic = 16;
constexpr std::uint32_t kNamed = 32;
constexpr std::uint32_t kRebase = 64;
constexpr std::uint32_t kRepeated = 128;

/// Repeats stop at the square of the input's length over this, so a short input is a quick one.
constexpr std::size_t kRepeatDivisor = 128;
constexpr std::size_t kMostBases = 300;
constexpr std::size_t kMostEdges = 3000;
constexpr std::size_t kMostRebases = 16;
constexpr std::size_t kMostStatements = 40;
constexpr std::size_t kActions = static_cast<std::size_t>(kLastAction) + 1;

/// Reads zeros past the end.
class ByteReader {
 public:
  explicit ByteReader(ByteSpan bytes) : rest_(bytes) {}

  [[nodiscard]] bool done() const { return rest_.empty(); }
  [[nodiscard]] std::size_t left() const { return rest_.size(); }
  std::uint32_t byte() {
    if (done()) return 0;
    const std::uint8_t first = rest_.front();
    rest_ = rest_.subspan(1);
    return first;
  }
  std::uint32_t number() {
    const std::uint32_t low = byte();
    return low < 128 ? low : (low - 128) + (128 * byte());
  }

 private:
  ByteSpan rest_;
};

void put_byte(Bytes& out, std::size_t value) { out.push_back(static_cast<std::uint8_t>(value)); }

void put_number(Bytes& out, std::size_t value) {
  put_byte(out, value < 128 ? value : 128 + (value % 128));
  if (value >= 128) put_byte(out, value / 128);
}

void put_record(Bytes& out, std::size_t tag, std::optional<std::size_t> extra,
                const ClassList& numbers) {
  put_byte(out, tag | std::min<std::size_t>(numbers.size(), kCountBits));
  if (numbers.size() >= kCountBits) put_number(out, numbers.size() - kCountBits);
  if (extra) put_number(out, *extra);
  for (const ClassId number : numbers) put_number(out, number);
}

template <typename Items, typename Item, typename Projection = std::identity>
std::size_t index_of(const Items& items, const Item& item, Projection projection = {}) {
  return static_cast<std::size_t>(std::ranges::find(items, item, projection) - items.begin());
}

}  // namespace

void decode_hierarchy(ByteSpan bytes, HierarchyCase& out) {
  // The classes of `out` are reused, since allocation is most of the cost under a sanitizer.
  out.reset(std::max<std::size_t>(out.size(), 1));
  ClassId count = 0;
  std::size_t edges = 0;
  ClassList numbers;
  numbers.reserve(kCountBits);
  const std::size_t most_by_repeats = bytes.size() * bytes.size() / kRepeatDivisor;
  for (ByteReader reader(bytes); !reader.done() && edges < kMostEdges;) {
    const std::uint32_t tag = reader.byte();
    const std::size_t more = (tag & kCountBits) == kCountBits ? reader.number() % kMostBases : 0;
    numbers.resize((tag & kCountBits) + std::min(more, reader.left()));
    const std::uint32_t extra = (tag & (kNamed | kRebase)) != 0 ? reader.number() : 0;
    for (ClassId& number : numbers) number = reader.number();
    if ((tag & kRebase) != 0) {
      if (out.rebases.size() < kMostRebases) out.rebases.push_back({extra, numbers});
      continue;
    }
    const std::size_t repeats = (tag & kRepeated) != 0 ? reader.number() : 0;
    const std::size_t end =
        std::min(std::max<std::size_t>(count, std::min(count + repeats, most_by_repeats)) + 1,
                 kMostDecodedClasses);
    for (; count < end && edges < kMostEdges; ++count) {
      if (count == out.size()) out.add({});
      ClassDecl& declared = out.classes[count];
      if ((tag & kNamed) != 0) declared.name = awkward_names()[extra % awkward_names().size()];
      declared.classic = (tag & kClassic) != 0;
      if ((tag & kAnyClass) != 0 || count > 0) declared.bases = numbers;
      if ((tag & kAnyClass) == 0) {
        for (ClassId& base : declared.bases) base = count - 1 - (base % count);
      }
      edges += declared.bases.size();
    }
  }
  out.classes.resize(std::max(count, 1U));
  for (ClassDecl& declared : out.classes) {
    for (ClassId& base : declared.bases) base %= out.size();
  }
  for (BasesChange& change : out.rebases) {
    change.id %= out.size();
    for (ClassId& base : change.bases) base %= out.size();
  }
  out.ask_all();
}

Bytes encode_hierarchy(const HierarchyCase& from) {
  Bytes out;
  ClassList numbers;
  for (ClassId id = 0; id < from.size(); ++id) {
    const ClassDecl& declared = from.classes[id];
    const bool earlier =
        std::ranges::all_of(declared.bases, [&](ClassId base) { return base < id; });
    numbers = declared.bases;
    for (ClassId& number : numbers) number = earlier ? id - 1 - number : number;
    const std::size_t name = index_of(awkward_names(), declared.name);
    const bool named = name < awkward_names().size();
    put_record(
        out,
        (earlier ? 0U : kAnyClass) | (declared.classic ? kClassic : 0U) | (named ? kNamed : 0U),
        named ? std::optional(name) : std::nullopt, numbers);
  }
  for (const BasesChange& change : from.rebases) put_record(out, kRebase, change.id, change.bases);
  return out;
}

Scenario decode_scenario(ByteSpan bytes) {
  Scenario scenario;
  std::vector<Reference> bound{kObject, kType};
  const auto reference = [&](std::size_t number) { return bound[number % bound.size()]; };
  for (ByteReader reader(bytes); !reader.done() && scenario.size() < kMostStatements;) {
    // Every spare value means a class statement, since scenarios need those most.
    const std::size_t action = reader.byte() % (kActions + 4);
    Statement statement{.action = action < kActions ? static_cast<Action>(action) : Action::define};
    statement.argument =
        arguments_of(statement.action)[reader.byte() % arguments_of(statement.action).size()];
    if (const std::size_t metaclass = reader.byte(); metaclass != 0 && statement.declares_class())
      statement.metaclass = reference(metaclass - 1);
    if (statement.action == Action::make) statement.metaclass = statement.metaclass.value_or(kType);
    const std::size_t counts = reader.byte();
    for (std::size_t i = 0; i < counts % 8; ++i)
      statement.operands.push_back(reference(reader.byte()));
    for (std::size_t i = 0; i < counts / 8 && statement.action == Action::define; ++i) {
      const MemberKind& kind = member_kinds()[reader.byte() % member_kinds().size()];
      const std::string_view behaviour = kind.behaviours[reader.byte() % kind.behaviours.size()];
      if (std::ranges::count(statement.members, kind.key, &Attribute::key) == 0)
        statement.members.push_back({std::string(kind.key), std::string(behaviour)});
    }
    if (statement.binds_name()) bound.push_back(static_cast<Reference>(scenario.size()));
    scenario.push_back(std::move(statement));
  }
  if (scenario.empty()) scenario.emplace_back();
  return scenario;
}

Bytes encode_scenario(const Scenario& from) {
  Bytes out;
  std::vector<Reference> bound{kObject, kType};
  for (const Statement& statement : from) {
    put_byte(out, static_cast<std::size_t>(statement.action));
    put_byte(out, index_of(arguments_of(statement.action), statement.argument));
    put_byte(out, statement.metaclass ? 1 + index_of(bound, *statement.metaclass) : 0);
    const std::size_t operands = std::min<std::size_t>(statement.operands.size(), 7);
    put_byte(out, operands + (8 * statement.members.size()));
    for (const Reference operand : std::span(statement.operands).first(operands))
      put_byte(out, index_of(bound, operand));
    for (const Attribute& member : statement.members) {
      const std::size_t kind = index_of(member_kinds(), member.key, &MemberKind::key);
      put_byte(out, kind);
      put_byte(out, index_of(member_kinds()[kind].behaviours, member.value));
    }
    if (statement.binds_name()) bound.push_back(static_cast<Reference>(&statement - from.data()));
  }
  return out;
}

}  // namespace c3::check
