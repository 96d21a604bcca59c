# An invalid class accepted. Generic without arguments may be a base.
# CPython raises TypeError. mypy has no complaint.
from typing import Generic
class A(Generic): pass
