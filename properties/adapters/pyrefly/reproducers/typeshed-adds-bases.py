# A valid class refused. typeshed gives the built-in containers abstract bases that they lack at run
# time.
# CPython runs this. pyrefly says: Class `A` has a nonlinearizable inheritance chain detected at
# `MutableMapping` [invalid-inheritance]
from collections.abc import MutableMapping
class A(MutableMapping, dict): pass
