# An invalid class accepted. tuple may come before a NamedTuple class, which derives from it.
# CPython raises TypeError. ty has no complaint.
from typing import NamedTuple
class A(NamedTuple): pass
class B(tuple, A): pass
