# A valid class refused. A protocol may not list object among its bases.
# CPython runs this. pyright says: error: Protocol class "A" cannot derive from non-Protocol class
# "object" (reportGeneralTypeIssues)
from typing import Protocol
class A(Protocol, object): pass
