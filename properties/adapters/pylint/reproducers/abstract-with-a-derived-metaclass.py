# An invalid instance accepted. CPython raises TypeError on the last line, since B is abstract.
# pylint -E has no complaint; it has one if the metaclass is ABCMeta itself.
from abc import ABCMeta
from collections.abc import MutableMapping
class A(ABCMeta): pass
class B(MutableMapping, metaclass=A): pass
x = B()
