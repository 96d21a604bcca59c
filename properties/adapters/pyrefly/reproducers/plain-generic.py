# An invalid class accepted. Generic without arguments may be a base.
# CPython raises TypeError. pyrefly has no complaint.
from typing import Generic
class A(Generic): pass
