# A wrong error for an invalid class. CPython 2.7 raises TypeError, and Jython ends with Java's
# ClassCastException.
class Old: pass
class New(object): pass
try:
    class X(Old, object, New): pass
except TypeError:
    print("TypeError")
