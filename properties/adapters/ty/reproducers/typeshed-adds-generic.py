# A valid class refused. typeshed derives the containers from Generic or Protocol, so neither may
# come before one.
# CPython runs this. ty says: error[inconsistent-mro] Cannot create a consistent method resolution
# order (MRO) for class `A`
from typing import Generic, TypeVar
T = TypeVar("T")
class A(Generic[T], dict): pass
