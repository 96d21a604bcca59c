# An invalid class accepted. The metaclass of the classes in collections.abc conflicts with nothing.
# CPython raises TypeError. mypy has no complaint.
from collections.abc import Mapping
class A(type): pass
class B(Mapping, metaclass=A): pass
