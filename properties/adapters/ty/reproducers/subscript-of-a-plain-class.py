# An invalid class accepted. A class without type parameters may be subscripted if an ancestor is
# generic.
# CPython raises TypeError. ty has no complaint.
from typing import Any, Generic, TypeVar
T = TypeVar("T")
class A(Generic[T]): pass
class B(A): pass
class C(B[Any]): pass
