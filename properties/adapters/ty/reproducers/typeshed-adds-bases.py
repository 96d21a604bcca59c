# A valid class refused. typeshed gives the built-in containers abstract bases that they lack at run
# time.
# CPython runs this. ty says: error[inconsistent-mro] Cannot create a consistent method resolution
# order (MRO) for class `A`
from collections.abc import MutableMapping
class A(MutableMapping, dict): pass
