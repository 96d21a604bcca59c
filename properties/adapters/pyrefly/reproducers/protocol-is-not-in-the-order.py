# An invalid class accepted. Protocol is left out of the merge, so it may be repeated, or come
# before a protocol.
# CPython raises TypeError. pyrefly has no complaint.
from typing import Protocol
class A(Protocol): pass
class B(Protocol, A): pass
