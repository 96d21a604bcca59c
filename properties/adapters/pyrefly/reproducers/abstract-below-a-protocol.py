# An invalid class accepted. A class whose ABCMeta comes from a protocol may be instantiated though
# it has an abstract method.
# CPython raises TypeError. pyrefly has no complaint.
from abc import abstractmethod
from typing import Protocol
class A(Protocol): pass
class B(A):
    @abstractmethod
    def f(self) -> None: ...
B()
