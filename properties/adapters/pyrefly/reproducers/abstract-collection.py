# An invalid class accepted. The abstract methods of collections.abc do not keep a subclass from
# being instantiated.
# CPython raises TypeError. pyrefly has no complaint.
from collections.abc import Sequence
class A(Sequence): pass
A()
