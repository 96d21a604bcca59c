# Another complaint. This complaint is about an enumeration without members in a stub, and not about
# creating the class.
# This is a stub, and CPython runs its classes once they are put in order. mypy says: error:
# Detected enum "A" in a type stub with zero members. There is a chance this is due to a recent
# change in the semantics of enum membership. If so, use `member = value` to mark an enum member,
# instead of `member: type` [misc]
from enum import EnumMeta
class A(metaclass=EnumMeta): ...
