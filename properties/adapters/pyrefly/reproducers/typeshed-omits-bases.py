# An invalid class accepted. In typeshed, Collection does not derive from Sized.
# CPython raises TypeError. pyrefly has no complaint.
from collections.abc import Collection, Sized
class A(Sized, Collection): pass
