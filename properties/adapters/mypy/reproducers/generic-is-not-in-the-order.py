# A wrong method. Generic is left out of the merge, so the classes around it change places.
# CPython prints B. mypy says: error: Definition of "f" in base class "M" is incompatible with
# definition in base class "B" [misc]
from typing import Generic, TypeVar
T = TypeVar("T")
class M:
    def f(self) -> None: print("M")
class A(Generic[T], M): pass
class B(Generic[T]):
    def f(self, extra: int = 0) -> None: print("B")
class X(A[int], B[int]): pass
X().f(0)
