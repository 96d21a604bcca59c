// The rows record what CPython 2.7 and 3.6 to 3.15 show in `__base__`, `__basicsize__`,
// `__itemsize__`, `__dictoffset__`, `__weakrefoffset__`, `__flags__` and `__dict__`.
#include "builtin_table.hpp"

#include <algorithm>
#include <array>
#include <limits>

namespace c3::types {
namespace {

constexpr int kLatest = std::numeric_limits<int>::max();

// The arguments are minor versions of Python 3. `until` includes Python 2.
constexpr VersionRange between(int first, int last) { return {{3, first}, {3, last}}; }
constexpr VersionRange since(int first) { return {{3, first}, {kLatest, 0}}; }
constexpr VersionRange until(int last) { return {{2, 0}, {3, last}}; }
constexpr VersionRange kPython2{{2, 0}, {2, kLatest}};
constexpr VersionRange kPython3 = since(0);
constexpr VersionRange kAlways{{2, 0}, {kLatest, 0}};

constexpr unsigned kException = kDict | kCollected | kBasesAllocator;

constexpr auto kClasses = std::to_array<BuiltinClass>({
    {"object", kAlways, "", kSolid},
    {"type", kAlways, "object", kSolid | kVariableSized | kDict | kWeakref | kCollected},
    {"classobj", kPython2, "object", kSolid | kWeakref | kCollected | kFinal},
    {"NoneType", kAlways, "object", kFinal},
    {"function", kAlways, "object", kSolid | kDict | kWeakref | kCollected | kFinal},
    {"method", kAlways, "object", kSolid | kWeakref | kCollected | kFinal},
    {"cell", kAlways, "object", kSolid | kCollected | kFinal},
    {"member_descriptor", kAlways, "object", kSolid | kCollected | kFinal},
    {"getset_descriptor", kAlways, "object", kSolid | kCollected | kFinal},
    {"int", kPython2, "object", kSolid},
    {"int", kPython3, "object", kSolid | kVariableSized},
    {"bool", kPython2, "int", kFinal},
    {"bool", kPython3, "int", kVariableSized | kFinal},
    {"float", kAlways, "object", kSolid},
    {"complex", kAlways, "object", kSolid},
    {"basestring", kPython2, "object", 0},
    {"str", kPython2, "basestring", kSolid | kVariableSized},
    {"str", kPython3, "object", kSolid},
    {"bytes", kPython3, "object", kSolid | kVariableSized},
    {"bytearray", kAlways, "object", kSolid},
    {"tuple", kAlways, "object", kSolid | kVariableSized | kCollected},
    {"list", kAlways, "object", kSolid | kCollected},
    {"dict", kAlways, "object", kSolid | kCollected},
    {"set", kAlways, "object", kSolid | kWeakref | kCollected},
    {"frozenset", kAlways, "object", kSolid | kWeakref | kCollected},
    {"range", kPython3, "object", kSolid | kFinal},
    {"BaseException", kAlways, "object", kSolid | kDict | kCollected},
    {"SystemExit", kAlways, "BaseException", kSolid | kException},
    {"KeyboardInterrupt", kAlways, "BaseException", kException},
    {"Exception", kAlways, "BaseException", kException},
    {"StandardError", kPython2, "Exception", kException},
    {"EnvironmentError", kPython2, "StandardError", kSolid | kException},
    {"ArithmeticError", kPython2, "StandardError", kException},
    {"ArithmeticError", kPython3, "Exception", kException},
    {"ZeroDivisionError", kAlways, "ArithmeticError", kException},
    {"AssertionError", kPython2, "StandardError", kException},
    {"AssertionError", kPython3, "Exception", kException},
    {"AttributeError", kPython2, "StandardError", kException},
    {"AttributeError", between(0, 9), "Exception", kException},
    {"AttributeError", since(10), "Exception", kSolid | kException},
    {"ImportError", kPython2, "StandardError", kException},
    {"ImportError", kPython3, "Exception", kSolid | kException},
    {"LookupError", kPython2, "StandardError", kException},
    {"LookupError", kPython3, "Exception", kException},
    {"IndexError", kAlways, "LookupError", kException},
    {"KeyError", kAlways, "LookupError", kException},
    {"NameError", kPython2, "StandardError", kException},
    {"NameError", between(0, 9), "Exception", kException},
    {"NameError", since(10), "Exception", kSolid | kException},
    {"OSError", kPython2, "EnvironmentError", kException},
    {"OSError", kPython3, "Exception", kSolid | kDict | kCollected},
    {"FileNotFoundError", kPython3, "OSError", kException},
    {"RuntimeError", kPython2, "StandardError", kException},
    {"RuntimeError", kPython3, "Exception", kException},
    {"NotImplementedError", kAlways, "RuntimeError", kException},
    {"StopIteration", kPython2, "Exception", kException},
    {"StopIteration", kPython3, "Exception", kSolid | kException},
    {"SyntaxError", kPython2, "StandardError", kSolid | kException},
    {"SyntaxError", kPython3, "Exception", kSolid | kException},
    {"TypeError", kPython2, "StandardError", kException},
    {"TypeError", kPython3, "Exception", kException},
    {"ValueError", kPython2, "StandardError", kException},
    {"ValueError", kPython3, "Exception", kException},
    {"Warning", kAlways, "Exception", kException},
    {"UserWarning", kAlways, "Warning", kException},
    {"DeprecationWarning", kAlways, "Warning", kException},
});

struct MemberRow {
  std::string_view owner;
  VersionRange versions;
  /// Separated by spaces. A field starts with ".", a fallback with "?", and a name that is set to
  /// None with "!". The others are methods.
  std::string_view names;
};

constexpr auto kMembers = std::to_array<MemberRow>({
    {"object", kAlways,
     ".__class__ ?__dict__ ?__doc__ ?__module__ ?__weakref__ __delattr__ __format__ "
     "__getattribute__ __hash__ __init__ __new__ __reduce__ __reduce_ex__ __repr__ __setattr__ "
     "__sizeof__ __str__ __subclasshook__"},
    {"object", kPython3, "__dir__ __eq__ __ge__ __gt__ __init_subclass__ __le__ __lt__ __ne__"},
    {"object", since(11), "__getstate__"},
    {"type", kAlways,
     ".__abstractmethods__ .__base__ .__bases__ .__basicsize__ .__dict__ .__dictoffset__ "
     ".__flags__ .__itemsize__ .__mro__ .__name__ .__weakrefoffset__ __call__ __delattr__ "
     "__getattribute__ __init__ __instancecheck__ __new__ __repr__ __setattr__ __subclasscheck__ "
     "__subclasses__ mro"},
    {"type", kPython2, "__eq__ __ge__ __gt__ __hash__ __le__ __lt__ __ne__"},
    {"type", kPython3, ".__qualname__ .__text_signature__ __dir__ __prepare__ __sizeof__"},
    {"type", since(10), "?__annotations__ __or__ __ror__"},
    {"type", since(12), "?__type_params__"},
    {"type", since(14), "?__annotate__"},
    {"classobj", kPython2, ".__bases__ .__dict__ .__name__ __call__ __new__ __str__"},
    {"NoneType", kPython3, "__bool__ __new__"},
    {"function", kAlways,
     ".__closure__ .__code__ .__defaults__ .__dict__ .__globals__ .__module__ .__name__ __call__ "
     "__get__ __new__"},
    {"function", kPython3, ".__annotations__ .__kwdefaults__ .__qualname__"},
    {"function", since(10), ".__builtins__"},
    {"function", since(12), ".__type_params__"},
    {"function", since(14), ".__annotate__"},
    {"method", kAlways, ".__func__ .__self__ __call__ __new__"},
    {"method", until(10), "__get__"},
    {"method", kPython2, ".im_class .im_func .im_self"},
    {"method", since(13), "__get__"},
    {"cell", kAlways, ".cell_contents"},
    {"cell", since(8), "__new__"},
    {"member_descriptor", kAlways, ".__name__ .__objclass__ __delete__ __get__ __set__"},
    {"member_descriptor", kPython3, ".__qualname__"},
    {"getset_descriptor", kAlways, ".__name__ .__objclass__ __delete__ __get__ __set__"},
    {"getset_descriptor", kPython3, ".__qualname__"},
    {"int", kAlways,
     ".denominator .imag .numerator .real __abs__ __add__ __and__ __divmod__ __float__ "
     "__floordiv__ __format__ __getnewargs__ __hash__ __index__ __int__ __invert__ __lshift__ "
     "__mod__ __mul__ __neg__ __new__ __or__ __pos__ __pow__ __radd__ __rand__ __rdivmod__ "
     "__repr__ __rfloordiv__ __rlshift__ __rmod__ __rmul__ __ror__ __rpow__ __rrshift__ __rshift__ "
     "__rsub__ __rtruediv__ __rxor__ __sub__ __truediv__ __trunc__ __xor__ bit_length conjugate"},
    {"int", until(13), "__getattribute__"},
    {"int", until(7), "__str__"},
    {"int", kPython2, "__cmp__ __coerce__ __div__ __hex__ __long__ __nonzero__ __oct__ __rdiv__"},
    {"int", kPython3,
     "__bool__ __ceil__ __eq__ __floor__ __ge__ __gt__ __le__ __lt__ __ne__ __round__ __sizeof__ "
     "from_bytes to_bytes"},
    {"int", since(8), "as_integer_ratio"},
    {"int", since(10), "bit_count"},
    {"int", since(12), "is_integer"},
    {"bool", kAlways, "__and__ __new__ __or__ __rand__ __repr__ __ror__ __rxor__ __xor__"},
    {"bool", until(7), "__str__"},
    {"bool", since(12), "__invert__"},
    {"float", kAlways,
     ".imag .real __abs__ __add__ __divmod__ __eq__ __float__ __floordiv__ __format__ __ge__ "
     "__getformat__ __getnewargs__ __gt__ __hash__ __int__ __le__ __lt__ __mod__ __mul__ __ne__ "
     "__neg__ __new__ __pos__ __pow__ __radd__ __rdivmod__ __repr__ __rfloordiv__ __rmod__ "
     "__rmul__ __rpow__ __rsub__ __rtruediv__ __sub__ __truediv__ __trunc__ as_integer_ratio "
     "conjugate fromhex hex is_integer"},
    {"float", until(11), "__getattribute__"},
    {"float", until(7), "__str__"},
    {"float", until(6), "__setformat__"},
    {"float", kPython2, "__coerce__ __div__ __long__ __nonzero__ __rdiv__"},
    {"float", kPython3, "__bool__ __round__"},
    {"float", between(7, 8), "__set_format__"},
    {"float", since(9), "__ceil__ __floor__"},
    {"float", between(9, 10), "__setformat__"},
    {"float", since(14), "from_number"},
    {"complex", kAlways,
     ".imag .real __abs__ __add__ __eq__ __format__ __ge__ __getnewargs__ __gt__ __hash__ __le__ "
     "__lt__ __mul__ __ne__ __neg__ __new__ __pos__ __pow__ __radd__ __repr__ __rmul__ __rpow__ "
     "__rsub__ __rtruediv__ __sub__ __truediv__ conjugate"},
    {"complex", until(13), "__getattribute__"},
    {"complex", until(9),
     "__divmod__ __float__ __floordiv__ __int__ __mod__ __rdivmod__ __rfloordiv__ __rmod__"},
    {"complex", until(7), "__str__"},
    {"complex", kPython2, "__coerce__ __div__ __long__ __nonzero__ __rdiv__"},
    {"complex", kPython3, "__bool__"},
    {"complex", since(11), "__complex__"},
    {"complex", since(14), "from_number"},
    {"basestring", kPython2, "__new__"},
    {"str", kAlways,
     "__add__ __contains__ __eq__ __format__ __ge__ __getitem__ __getnewargs__ __gt__ __hash__ "
     "__le__ __len__ __lt__ __mod__ __mul__ __ne__ __new__ __repr__ __rmod__ __rmul__ __sizeof__ "
     "__str__ capitalize center count encode endswith expandtabs find format index isalnum isalpha "
     "isdigit islower isspace istitle isupper join ljust lower lstrip partition replace rfind "
     "rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title "
     "translate upper zfill"},
    {"str", until(11), "__getattribute__"},
    {"str", kPython2, "__getslice__ _formatter_field_name_split _formatter_parser decode"},
    {"str", kPython3,
     "__iter__ casefold format_map isdecimal isidentifier isnumeric isprintable maketrans"},
    {"str", since(7), "isascii"},
    {"str", since(9), "removeprefix removesuffix"},
    {"bytes", kPython3,
     "__add__ __contains__ __eq__ __ge__ __getitem__ __getnewargs__ __gt__ __hash__ __iter__ "
     "__le__ __len__ __lt__ __mod__ __mul__ __ne__ __new__ __repr__ __rmod__ __rmul__ __str__ "
     "capitalize center count decode endswith expandtabs find fromhex hex index isalnum isalpha "
     "isdigit islower isspace istitle isupper join ljust lower lstrip maketrans partition replace "
     "rfind rindex rjust rpartition rsplit rstrip split splitlines startswith strip swapcase title "
     "translate upper zfill"},
    {"bytes", between(0, 13), "__getattribute__"},
    {"bytes", since(7), "isascii"},
    {"bytes", since(9), "removeprefix removesuffix"},
    {"bytes", since(11), "__bytes__"},
    {"bytes", since(12), "__buffer__"},
    {"bytearray", kAlways,
     "__add__ __alloc__ __contains__ __delitem__ __eq__ __ge__ __getitem__ __gt__ __iadd__ "
     "__imul__ __init__ __iter__ __le__ __len__ __lt__ __mul__ __ne__ __new__ __reduce__ __repr__ "
     "__rmul__ __setitem__ __sizeof__ __str__ append capitalize center count decode endswith "
     "expandtabs extend find fromhex index insert isalnum isalpha isdigit islower isspace istitle "
     "isupper join ljust lower lstrip partition pop remove replace reverse rfind rindex rjust "
     "rpartition rsplit rstrip split splitlines startswith strip swapcase title translate upper "
     "zfill"},
    {"bytearray", until(13), "__getattribute__"},
    {"bytearray", kPython3, "!__hash__ __mod__ __reduce_ex__ __rmod__ clear copy hex maketrans"},
    {"bytearray", since(7), "isascii"},
    {"bytearray", since(9), "removeprefix removesuffix"},
    {"bytearray", since(12), "__buffer__ __release_buffer__"},
    {"bytearray", since(14), "resize"},
    {"bytearray", since(15), "take_bytes"},
    {"tuple", kAlways,
     "__add__ __contains__ __eq__ __ge__ __getitem__ __getnewargs__ __gt__ __hash__ __iter__ "
     "__le__ __len__ __lt__ __mul__ __ne__ __new__ __repr__ __rmul__ count index"},
    {"tuple", until(13), "__getattribute__"},
    {"tuple", kPython2, "__getslice__"},
    {"tuple", since(9), "__class_getitem__"},
    {"list", kAlways,
     "!__hash__ __add__ __contains__ __delitem__ __eq__ __ge__ __getitem__ __gt__ __iadd__ "
     "__imul__ __init__ __iter__ __le__ __len__ __lt__ __mul__ __ne__ __new__ __repr__ "
     "__reversed__ __rmul__ __setitem__ __sizeof__ append count extend index insert pop remove "
     "reverse sort"},
    {"list", until(13), "__getattribute__"},
    {"list", kPython2, "__delslice__ __getslice__ __setslice__"},
    {"list", kPython3, "clear copy"},
    {"list", since(9), "__class_getitem__"},
    {"dict", kAlways,
     "!__hash__ __contains__ __delitem__ __eq__ __ge__ __getitem__ __gt__ __init__ __iter__ __le__ "
     "__len__ __lt__ __ne__ __new__ __repr__ __setitem__ __sizeof__ clear copy fromkeys get items "
     "keys pop popitem setdefault update values"},
    {"dict", until(13), "__getattribute__"},
    {"dict", kPython2,
     "__cmp__ has_key iteritems iterkeys itervalues viewitems viewkeys viewvalues"},
    {"dict", since(8), "__reversed__"},
    {"dict", since(9), "__class_getitem__ __ior__ __or__ __ror__"},
    {"set", kAlways,
     "!__hash__ __and__ __contains__ __eq__ __ge__ __gt__ __iand__ __init__ __ior__ __isub__ "
     "__iter__ __ixor__ __le__ __len__ __lt__ __ne__ __new__ __or__ __rand__ __reduce__ __repr__ "
     "__ror__ __rsub__ __rxor__ __sizeof__ __sub__ __xor__ add clear copy difference "
     "difference_update discard intersection intersection_update isdisjoint issubset issuperset "
     "pop remove symmetric_difference symmetric_difference_update union update"},
    {"set", until(13), "__getattribute__"},
    {"set", kPython2, "__cmp__"},
    {"set", since(9), "__class_getitem__"},
    {"frozenset", kAlways,
     "__and__ __contains__ __eq__ __ge__ __gt__ __hash__ __iter__ __le__ __len__ __lt__ __ne__ "
     "__new__ __or__ __rand__ __reduce__ __repr__ __ror__ __rsub__ __rxor__ __sizeof__ __sub__ "
     "__xor__ copy difference intersection isdisjoint issubset issuperset symmetric_difference "
     "union"},
    {"frozenset", until(11), "__getattribute__"},
    {"frozenset", kPython2, "__cmp__"},
    {"frozenset", since(9), "__class_getitem__"},
    {"range", kPython3,
     ".start .step .stop __bool__ __contains__ __eq__ __ge__ __getitem__ __gt__ __hash__ __iter__ "
     "__le__ __len__ __lt__ __ne__ __new__ __reduce__ __repr__ __reversed__ count index"},
    {"range", between(0, 13), "__getattribute__"},
    {"BaseException", kAlways,
     ".__dict__ .args __init__ __new__ __reduce__ __repr__ __setstate__ __str__"},
    {"BaseException", until(13), "__getattribute__"},
    {"BaseException", until(11), "__delattr__ __setattr__"},
    {"BaseException", kPython2, ".message __getitem__ __getslice__ __unicode__"},
    {"BaseException", kPython3,
     ".__cause__ .__context__ .__suppress_context__ .__traceback__ with_traceback"},
    {"BaseException", since(11), "add_note"},
    {"SystemExit", kAlways, ".code __init__"},
    {"SystemExit", kPython2, "__new__"},
    {"KeyboardInterrupt", kAlways, "__new__"},
    {"KeyboardInterrupt", until(13), "__init__"},
    {"Exception", kAlways, "__new__"},
    {"Exception", until(13), "__init__"},
    {"StandardError", kPython2, "__init__ __new__"},
    {"EnvironmentError", kPython2,
     ".errno .filename .strerror __init__ __new__ __reduce__ __str__"},
    {"ArithmeticError", kAlways, "__new__"},
    {"ArithmeticError", until(13), "__init__"},
    {"ZeroDivisionError", kAlways, "__new__"},
    {"ZeroDivisionError", until(13), "__init__"},
    {"AssertionError", kAlways, "__new__"},
    {"AssertionError", until(13), "__init__"},
    {"AttributeError", kAlways, "__init__"},
    {"AttributeError", until(9), "__new__"},
    {"AttributeError", since(10), ".name .obj"},
    {"AttributeError", between(10, 13), "__str__"},
    {"AttributeError", since(12), "__getstate__ __reduce__"},
    {"ImportError", kAlways, "__init__"},
    {"ImportError", kPython2, "__new__"},
    {"ImportError", kPython3, ".msg .name .path __reduce__ __str__"},
    {"ImportError", since(12), ".name_from"},
    {"ImportError", since(15), "__repr__"},
    {"LookupError", kAlways, "__new__"},
    {"LookupError", until(13), "__init__"},
    {"IndexError", kAlways, "__new__"},
    {"IndexError", until(13), "__init__"},
    {"KeyError", kAlways, "__str__"},
    {"KeyError", until(13), "__init__"},
    {"KeyError", kPython2, "__new__"},
    {"NameError", kAlways, "__init__"},
    {"NameError", until(9), "__new__"},
    {"NameError", since(10), ".name"},
    {"NameError", between(10, 13), "__str__"},
    {"OSError", kAlways, "__init__ __new__"},
    {"OSError", kPython3,
     ".characters_written .errno .filename .filename2 .strerror __reduce__ __str__"},
    {"FileNotFoundError", between(0, 13), "__init__"},
    {"RuntimeError", kAlways, "__new__"},
    {"RuntimeError", until(13), "__init__"},
    {"NotImplementedError", kAlways, "__new__"},
    {"NotImplementedError", until(13), "__init__"},
    {"StopIteration", kAlways, "__init__"},
    {"StopIteration", kPython2, "__new__"},
    {"StopIteration", kPython3, ".value"},
    {"SyntaxError", kAlways,
     ".filename .lineno .msg .offset .print_file_and_line .text __init__ __str__"},
    {"SyntaxError", kPython2, "__new__"},
    {"SyntaxError", since(10), ".end_lineno .end_offset"},
    {"SyntaxError", since(14), "._metadata"},
    {"TypeError", kAlways, "__new__"},
    {"TypeError", until(13), "__init__"},
    {"ValueError", kAlways, "__new__"},
    {"ValueError", until(13), "__init__"},
    {"Warning", kAlways, "__new__"},
    {"Warning", until(13), "__init__"},
    {"UserWarning", kAlways, "__new__"},
    {"UserWarning", until(13), "__init__"},
    {"DeprecationWarning", kAlways, "__new__"},
    {"DeprecationWarning", until(13), "__init__"},
});

BuiltinMember::Sort sort_of(std::string_view word) {
  switch (word.front()) {
    case '.':
      return BuiltinMember::Sort::field;
    case '?':
      return BuiltinMember::Sort::fallback;
    case '!':
      return BuiltinMember::Sort::none;
    default:
      return BuiltinMember::Sort::method;
  }
}

}  // namespace

BuiltinTable::BuiltinTable() : classes(kClasses), members(kClasses.size()) {
  special = {.call = intern("__call__"),
             .create = intern("__new__"),
             .init = intern("__init__"),
             .init_subclass = intern("__init_subclass__"),
             .prepare = intern("__prepare__"),
             .set_name = intern("__set_name__"),
             .mro = intern("mro"),
             .mro_entries = intern("__mro_entries__"),
             .orig_bases = intern("__orig_bases__"),
             .metaclass = intern("__metaclass__"),
             .get = intern("__get__"),
             .set = intern("__set__"),
             .remove = intern("__delete__"),
             .getattr = intern("__getattr__"),
             .getattribute = intern("__getattribute__"),
             .setattr = intern("__setattr__"),
             .delattr = intern("__delattr__"),
             .slots = intern("__slots__"),
             .class_cell = intern("__classcell__"),
             .class_getitem = intern("__class_getitem__"),
             .klass = intern("__class__"),
             .eq = intern("__eq__"),
             .hash = intern("__hash__")};
  std::vector<BuiltinMember> listed;
  for (const MemberRow& row : kMembers) {
    listed.clear();
    for (std::string_view rest = row.names; !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      const BuiltinMember::Sort sort = sort_of(word);
      listed.push_back(
          {intern(word.substr(sort == BuiltinMember::Sort::method ? 0 : 1)), sort, row.versions});
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
    for (std::size_t index = 0; index < classes.size(); ++index) {
      if (classes[index].name == row.owner)
        members[index].insert(members[index].end(), listed.begin(), listed.end());
    }
  }
}

Symbol BuiltinTable::intern(std::string_view name) {
  if (const auto found = symbols.find(name); found != symbols.end()) return found->second;
  const auto made = static_cast<Symbol>(symbol_names.size());
  symbols.emplace(symbol_names.emplace_back(name), made);
  return made;
}

std::size_t BuiltinTable::index_of(std::string_view name, Version version) const {
  if (version.major == 2 && name == "bytes") name = "str";
  const auto found = std::ranges::find_if(classes, [&](const BuiltinClass& row) {
    return row.name == name && row.versions.contains(version);
  });
  if (found == classes.end())
    throw NotModelled("the built-in class '" + std::string(name) + "' is not modelled");
  return static_cast<std::size_t>(found - classes.begin());
}

const BuiltinTable& builtin_table() {
  static const BuiltinTable table;
  return table;
}

}  // namespace c3::types
