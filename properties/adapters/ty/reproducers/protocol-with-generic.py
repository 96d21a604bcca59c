# An invalid class accepted. C(Protocol, B, A, Generic[T]) is accepted though A and B are no
# protocols. With one of them it is not.
# CPython raises TypeError. ty has no complaint.
from typing import Generic, Protocol, TypeVar
T = TypeVar("T")
class A: pass
class B: pass
class C(Protocol, B, A, Generic[T]): pass
