# An invalid class accepted. The metaclass of NamedTuple conflicts with nothing.
# CPython raises TypeError. pyrefly has no complaint.
from typing import NamedTuple
class A(type): pass
class B(NamedTuple, metaclass=A): pass
