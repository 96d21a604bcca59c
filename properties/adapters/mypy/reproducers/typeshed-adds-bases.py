# A valid class refused. typeshed gives the built-in containers abstract bases that they lack at run
# time.
# CPython runs this. mypy says: error: Cannot determine consistent method resolution order (MRO) for
# "A" [misc]
from collections.abc import MutableMapping
class A(MutableMapping, dict): pass
