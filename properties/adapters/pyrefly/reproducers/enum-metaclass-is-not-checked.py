# An invalid class accepted. A class with the metaclass EnumMeta need not end its bases with an
# enumeration.
# CPython raises TypeError. pyrefly has no complaint.
from enum import EnumMeta
class A: pass
class B(A, metaclass=EnumMeta): pass
