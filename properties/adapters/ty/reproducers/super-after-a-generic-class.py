# A wrong method. super(B, x) finds nothing if B is generic and x inherits it without arguments.
# CPython prints A. ty says: error[unresolved-attribute] Object of type `<super: <class 'B'>, C>`
# has no attribute `f`
from typing import Generic, TypeVar
T = TypeVar("T")
class A:
    def f(self) -> None: print("A")
class B(Generic[T], A): pass
class C(B): pass
super(B, C()).f()
