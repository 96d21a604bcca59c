# A valid class refused. A class may not name a metaclass from which that of its base derives.
# CPython runs this. pyrefly says: Class `D` has metaclass `A` which is not a subclass of metaclass
# `B` from base class `C` [invalid-inheritance]
class A(type): pass
class B(A): pass
class C(metaclass=B): pass
class D(C, metaclass=A): pass
