# An invalid class accepted. A class may be both an enumeration and a metaclass.
# CPython raises TypeError. ty has no complaint.
from enum import Enum, EnumMeta
class A(EnumMeta, Enum): pass
