# A valid class refused. typeshed gives the built-in containers abstract bases that they lack at run
# time.
# CPython runs this. pyright says: error: Cannot create consistent method ordering
# (reportGeneralTypeIssues)
from collections.abc import MutableMapping
class A(MutableMapping, dict): pass
