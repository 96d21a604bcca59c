# Not about bases. CPython refuses the class because its data type cannot be made from a member's
# value.
# CPython raises TypeError. ty has no complaint.
from enum import Enum
class A(tuple): pass
class B(A, Enum):
    ONE = 1
