# A valid class refused. typing.Generic is refused as a base once a star import has bound typing
# again.
# CPython runs this. pyrefly says: `Generic` is not allowed in this context [invalid-annotation]
import typing
from imports_typing import *
T = typing.TypeVar("T")
class A(typing.Generic[T]): pass
