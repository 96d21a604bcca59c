# A crash. CPython prints "made", and GraalPy ends with Java's NullPointerException.
from typing import Any, Protocol, TypeVar
T = TypeVar("T", covariant=True)
class A(Protocol[T]): pass
class B(A[Any]): pass
try:
    class D(A[T], B): pass
except TypeError: pass
B()
print("made")
