# A crash. An enumeration whose bases have no order is a fatal error for its whole file.
# CPython raises TypeError. pylint says: F0002: crashes-on-a-bad-enum.py: Fatal error while checking
# 'crashes-on-a-bad-enum.py'.
from enum import Enum, Flag
class A(Enum, Flag): pass
