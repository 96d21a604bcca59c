# An invalid class accepted. A protocol's metaclass conflicts with nothing.
# CPython raises TypeError. ty has no complaint.
from enum import Enum
from typing import Protocol
class A(Protocol): pass
class B(A, Enum): pass
