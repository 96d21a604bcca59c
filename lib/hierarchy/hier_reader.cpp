#include <algorithm>
#include <array>

#include "c3/hierarchy/hier_format.hpp"
#include "c3/hierarchy/names.hpp"
#include "c3/text/errors.hpp"

namespace c3 {
namespace {

constexpr std::string_view kImplicitRoot = "object";
constexpr std::array<std::string_view, 6> kAttributes{"classic", "rebase",  "name",
                                                      "root",    "implied", "ask"};

class Reader {
 public:
  Reader(std::string_view text, std::string_view source)
      : lines_(text, source),
        source_(source),
        index_(document_.hierarchy, std::min(text.size() / 32, std::size_t{1} << 20)) {}

  Document read() && {
    Declaration declaration;
    while (read_declaration(lines_, declaration)) add(declaration);
    if (document_.lines.empty()) throw InputError(source_, 0, "is empty: it declares no class");
    resolve_postponed();
    return std::move(document_);
  }

 private:
  /// A line whose names are looked up once every class is declared.
  struct Postponed {
    std::size_t line;
    std::string_view name;
    std::size_t first_word;
    std::size_t word_count;
    bool is_change;
  };

  void add(const Declaration& declaration) {
    const auto id = static_cast<ClassId>(document_.hierarchy.size());
    Style style = Style::modern;
    for (const Attribute& attribute : declaration.attributes) {
      check(attribute);
      if (attribute.key == "rebase") {
        if (declaration.attributes.size() > 1)
          lines_.fail("a [rebase] line takes no other attribute");
        postpone(declaration, true);
        return;
      }
      if (attribute.key == "classic") {
        style = Style::classic;
      } else {
        document_.annotations.push_back({id, attribute});
      }
    }
    bases_.clear();
    for (const std::string_view word : declaration.words) {
      const std::optional<ClassId> base = index_.find(word);
      if (!base) {
        postpone(declaration, false);
        break;
      }
      bases_.push_back(*base);
    }
    bases_.resize(declaration.words.size(), id);
    document_.hierarchy.add(declaration.name, bases_, style);
    document_.lines.push_back(static_cast<std::uint32_t>(lines_.number()));
    if (const ClassId holder = index_.insert(id); holder != id) {
      lines_.fail("class " + mention(declaration.name) + " is declared twice, first on line " +
                  std::to_string(document_.lines[holder]));
    }
  }

  void check(const Attribute& attribute) const {
    if (std::ranges::find(kAttributes, attribute.key) == kAttributes.end()) {
      lines_.fail("unknown attribute " + mention(attribute.key) +
                  did_you_mean(attribute.key, kAttributes));
    }
    const bool takes_value = attribute.key == "name" || attribute.key == "ask";
    if (takes_value == attribute.value.empty()) {
      lines_.fail("the attribute " + mention(attribute.key) +
                  (takes_value ? " needs a value" : " takes no value"));
    }
  }

  void postpone(const Declaration& declaration, bool is_change) {
    postponed_.push_back(
        {lines_.number(), declaration.name, words_.size(), declaration.words.size(), is_change});
    words_.insert(words_.end(), declaration.words.begin(), declaration.words.end());
  }

  void resolve_postponed() {
    Hierarchy& hierarchy = document_.hierarchy;
    if (!index_.find(kImplicitRoot) && std::ranges::find(words_, kImplicitRoot) != words_.end()) {
      const ClassId root = hierarchy.add(kImplicitRoot);
      index_.insert(root);
      for (ClassId id = 0; id < root; ++id) {
        if (hierarchy.bases(id).empty() && !hierarchy.is_classic(id))
          hierarchy.set_bases(id, {&root, 1});
      }
    }
    for (const Postponed& line : postponed_) {
      const ClassId id = look_up(line.name, "class ", line.line);
      bases_.clear();
      for (const std::string_view word :
           std::span(words_).subspan(line.first_word, line.word_count)) {
        bases_.push_back(look_up(word, "base ", line.line));
      }
      if (line.is_change) {
        document_.changes.push_back({id, bases_});
      } else {
        hierarchy.set_bases(id, bases_);
      }
    }
  }

  [[nodiscard]] ClassId look_up(std::string_view name, const char* role, std::size_t line) const {
    if (const std::optional<ClassId> id = index_.find(name)) return *id;
    if (name.starts_with('!'))
      throw InputError(source_, line,
                       mention(name) + " belongs in a .mro file, not in a hierarchy");
    throw InputError(
        source_, line,
        role + mention(name) + " is never declared" + did_you_mean(name, document_.hierarchy));
  }

  TextLines lines_;
  std::string_view source_;
  Document document_;
  NameIndex index_;
  ClassList bases_;
  std::vector<Postponed> postponed_;
  std::vector<std::string_view> words_;
};

}  // namespace

Document parse_document(std::string_view text, std::string_view source) {
  return Reader(text, source).read();
}

Document read_document(const std::filesystem::path& path) {
  if (path.extension() == ".py" || path.extension() == ".pyi") {
    throw InputError(path.string(), 0, "is Python source; convert it with 'c3check import'");
  }
  return parse_document(read_file(path), source_name(path));
}

Hierarchy parse_hierarchy(std::string_view text, std::string_view source) {
  return parse_document(text, source).hierarchy;
}

Hierarchy read_hierarchy(const std::filesystem::path& path) {
  return read_document(path).hierarchy;
}

}  // namespace c3
