# A valid class refused. IntEnum beside a subclass of it counts as a second data type.
# CPython runs this. mypy says: error: Only a single data type mixin is allowed for Enum subtypes,
# found extra "enum.IntEnum" [misc]
from enum import IntEnum
class A(IntEnum): pass
class B(A, IntEnum): pass
