# An invalid class accepted. An enumeration need not come last among the bases.
# CPython raises TypeError. pylint has no complaint.
from enum import Enum
class A: pass
class B(Enum, A): pass
