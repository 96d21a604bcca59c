# A wrong method. A[int] and A are different classes in the merge, so an order can have both, and
# conflicts between them are missed.
# CPython prints B. ty says: error[too-many-positional-arguments] Too many positional arguments to
# bound method `f`: expected 1, got 2
from typing import Any, Generic, TypeVar
T = TypeVar("T")
class A(Generic[T]):
    def f(self) -> None: print("A")
class B(A):
    def f(self, extra: int = 0) -> None: print("B")
class C(A[Any]): pass
class D(C, B): pass
D().f(0)
