# Another complaint. This complaint is about the types that typeshed gives to the fields of two
# bases, and not about creating the class.
# CPython runs this. pyrefly says: Field `_name_` is declared `str | None` in ancestor `class Flag:
# ...
from enum import Enum, Flag
class A(Flag, Enum): pass
