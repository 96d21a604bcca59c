# An invalid class accepted. A conflict of metaclasses is missed below a built-in container.
# CPython raises TypeError. mypy has no complaint.
class A(type): pass
class B(type): pass
class C(dict, metaclass=A): pass
class D(C, metaclass=B): pass
