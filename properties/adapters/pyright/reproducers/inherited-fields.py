# Another complaint. This complaint is about the types that typeshed gives to the fields of two
# bases, and not about creating the class.
# CPython runs this. pyright says: error: "name" incorrectly overrides property of same name in
# class "Enum"
from enum import Enum, Flag
class A(Flag, Enum): pass
