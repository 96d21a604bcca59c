# This module is imported by metaclass-in-an-import-cycle.py.
class A(type): pass
from cycle_second import *
class D(C): pass
