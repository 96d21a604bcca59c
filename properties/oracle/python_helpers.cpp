#include "properties/oracle/python_helpers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "properties/cases/scenario.hpp"

namespace c3::check {
namespace {

struct Helper {
  std::string_view name;
  /// `$names` stands for the tuple of attribute names. A line that ends in kPython2Only is harmless
  /// in Python 3, but not needed.
  std::string_view text;
};

constexpr std::string_view kPython2Only = "  # Python 2\n";

// A helper depends on the helpers that its text names, and comes after all of them.
constexpr std::array kHelpers{
    // A method that names `super` gets a `__class__` cell, and CPython then raises an error when a
    // metaclass returns some other class. Another name for it avoids the cell.
    Helper{"_super", "_super = super\n"},
    Helper{"_Old", "class _Old: pass\n"},
    Helper{"_show", R"(def _show(value):
    if value is None or type(value) in (int, str, bool): return str(value)
    if type(value) is tuple: return '(' + ', '.join([_show(item) for item in value]) + ')'
    if type(value) is dict: return '{' + ', '.join([k for k in $names if k in value]) + '}'
    if type(value) is type(_Old): return value.__name__  # Python 2
    if type(value) is type(_Old()): return '<' + value.__class__.__name__ + '>'  # Python 2
    return value.__name__ if issubclass(type(value), type) else '<' + type(value).__name__ + '>'
)"},
    Helper{"_describe", R"(def _describe(label, args, kw={}):
    items = [_show(arg) for arg in args] + [key + '=' + _show(kw[key]) for key in kw]
    return label + '(' + ', '.join(items) + ')'
)"},
    Helper{"_log", "def _log(label, args, kw={}): _trace.append(_describe(label, args, kw))\n"},
    Helper{"_done", "def _done(value): _trace.append('= ' + _show(value))\n"},
    Helper{"_failed",
           R"(def _failed(error): _trace.append('! ' + type(error).__name__ + ': ' + str(error))
)"},
    // Calls an attribute if it is a function. Python 2 wraps one that is read from a class.
    Helper{"_use", R"(def _use(value):
    if getattr(value, 'im_self', 0) is None: value = value.im_func  # Python 2
    return value() if callable(value) else value
)"},
    // The last class or instance that a statement bound, for `__new__=latest` and `mro=extra`.
    Helper{"_latest", "_latest = []\n"},
    Helper{"_bound", R"(def _bound(value):
    _done(value)
    builtin = value is None or value is object or value is type or type(value) is int
    if not builtin: _latest[:] = [value]
)"},
    // How often mro() runs during a change of bases is up to the implementation, so it is not
    // logged.
    Helper{"_rebase", R"(def _rebase(cls, bases):
    global _log
    log, _log = _log, lambda *args: None
    try: cls.__bases__ = bases
    finally: _log = log
)"},
    Helper{
        "_derives",
        R"(def _derives(value, owner): return issubclass(type(value), type) and issubclass(value, owner)
)"},
    // The number of classes in an order that come before the first built-in one.
    Helper{"_own",
           R"(def _own(order): return [cls is object or cls is type for cls in order].index(True)
)"},
    Helper{"_legs", R"(def _legs(owner, cls, args):
    if not issubclass(cls, type): return _super(owner, cls).__new__(cls)
    for base in args[1]:
        if base is not object and type(base) is type: return base
    made = _super(owner, cls).__new__(cls, *args)
    classes = type
    classes = (type, type(_Old))  # Python 2
    if issubclass(type(made), classes) and made is not object and made is not type:
        made.leg = 4 if made.__name__.startswith('Animal') else 0
    return made
)"},
    // Each descriptor behaviour has a class of its own name, with an underscore in front.
    Helper{"_named", R"(class _named(object):
    def __init__(self, label): self.label = label
    def __set_name__(self, *args): _log(self.label + '.__set_name__', args)
)"},
    Helper{"_getter", R"(class _getter(_named):
    def __get__(self, instance, owner=None):
        _log(self.label + '.__get__', (instance, owner))
        return self.label
)"},
    Helper{"_setter", R"(class _setter(_named):
    def __set__(self, *args): _log(self.label + '.__set__', args)
)"},
    Helper{"_data", "class _data(_getter, _setter): pass\n"},
    Helper{"_deleter", R"(class _deleter(_getter):
    def __delete__(self, *args): _log(self.label + '.__delete__', args)
)"},
    Helper{"_failing", R"(class _failing(_getter):
    def __get__(self, instance, owner=None):
        raise AttributeError(_getter.__get__(self, instance, owner))
)"},
    Helper{"_unnameable", R"(class _unnameable(_named):
    def __set_name__(self, *args):
        _named.__set_name__(self, *args)
        raise ValueError(self.label)
)"},
    Helper{"_alias", R"(class _alias(object):
    def __init__(self, label, entries): self.label, self.entries = label, entries
    def __mro_entries__(self, bases):
        _log(self.label + '.__mro_entries__', (bases,))
        return self.entries
)"},
};

/// Whether `name` occurs in `code` as a whole word.
bool mentions(std::string_view code, std::string_view name) {
  const auto is_in_word = [&](std::size_t at) {
    return at < code.size() &&
           (code[at] == '_' || std::isalnum(static_cast<unsigned char>(code[at])) != 0);
  };
  for (auto at = code.find(name); at != std::string_view::npos; at = code.find(name, at + 1)) {
    if ((at == 0 || !is_in_word(at - 1)) && !is_in_word(at + name.size())) return true;
  }
  return false;
}

void replace_all(std::string& text, std::string_view old, std::string_view replacement) {
  for (auto at = text.find(old); at != std::string::npos;
       at = text.find(old, at + replacement.size()))
    text.replace(at, old.size(), replacement);
}

std::string definition(const Helper& helper, bool for_python2) {
  std::string text;
  for (std::string_view rest = helper.text; !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n') + 1);
    if (for_python2 || !line.ends_with(kPython2Only)) text += line;
    rest.remove_prefix(line.size());
  }
  replace_all(text, "$names", python_attribute_names());
  return text;
}

}  // namespace

std::string python_attribute_names() {
  return fmt::format("('{}')", fmt::join(kAttributeNames, "', '"));
}

std::string all_python_helpers() {
  // Some errors name the module of a class, which the model takes to be the main program.
  std::string text = "__name__ = '__main__'\n_trace = []\n";
  for (const Helper& helper : kHelpers) text += definition(helper, true);
  return text + "def _begin():\n    del _trace[:]\n    del _latest[:]\n";
}

std::string python_helpers_for(std::string_view statements, types::Version version) {
  // Going backwards, every helper that might use this one has been decided already.
  std::string text;
  for (auto helper = kHelpers.rbegin(); helper != kHelpers.rend(); ++helper) {
    if (!mentions(statements, helper->name) && !mentions(text, helper->name)) continue;
    std::string needed = definition(*helper, version.major == 2);
    replace_all(needed, "_log(", "print(");
    text.insert(0, needed);
  }
  return text;
}

}  // namespace c3::check
