# A valid class refused. typeshed derives the containers from Generic or Protocol, so neither may
# come before one.
# CPython runs this. pyright says: error: Cannot create consistent method ordering
# (reportGeneralTypeIssues)
from typing import Generic, TypeVar
T = TypeVar("T")
class A(Generic[T], dict): pass
