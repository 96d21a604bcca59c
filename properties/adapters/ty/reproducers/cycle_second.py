# This module is imported by metaclass-in-an-import-cycle.py.
from cycle_first import A
class B(A): pass
class C: pass
