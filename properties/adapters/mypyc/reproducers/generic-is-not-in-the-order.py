# A wrong method. CPython prints B. Copied to case.py and compiled with `mypyc case.py`, it prints M
# for `python3 -c 'import case'`.
from typing import Generic, TypeVar
from mypy_extensions import trait
T = TypeVar("T")
@trait
class M:
    def f(self) -> str: return "M"
@trait
class A(Generic[T], M): pass
@trait
class B(Generic[T]):
    def f(self) -> str: return "B"
class X(A[int], B[int]): pass
print(X().f())
