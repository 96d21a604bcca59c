# A valid class refused. A generic protocol that names its metaclass cannot be subscripted.
# CPython runs this. pylint says: E1136: Value 'A' is unsubscriptable (unsubscriptable-object)
from abc import ABCMeta
from typing import Any, Protocol, TypeVar
T = TypeVar("T", covariant=True)
class A(Protocol[T], metaclass=ABCMeta): pass
class B(A[Any]): pass
