# Another complaint. This complaint is about the type of __slots__ in a base that is defined later,
# and not about creating the class.
# This is a stub, and CPython runs its classes once they are put in order. mypy says: error: Cannot
# determine type of "__slots__" in base class "C" [misc]
class A: __slots__ = ()
class B(A, C): ...
class C: __slots__ = ()
