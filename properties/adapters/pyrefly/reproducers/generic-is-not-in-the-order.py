# A wrong method. Generic is left out of the merge, so the classes around it change places.
# CPython prints B. pyrefly says: Expected 0 positional arguments, got 1 in function `M.f`
# [bad-argument-count]
from typing import Generic, TypeVar
T = TypeVar("T")
class M:
    def f(self) -> None: print("M")
class A(Generic[T], M): pass
class B(Generic[T]):
    def f(self, extra: int = 0) -> None: print("B")
class X(A[int], B[int]): pass
X().f(0)
