# A valid class refused. A protocol may not list object among its bases.
# CPython runs this. pyrefly says: If `Protocol` is included as a base class, all other bases must
# be protocols [invalid-inheritance]
from typing import Protocol
class A(Protocol, object): pass
