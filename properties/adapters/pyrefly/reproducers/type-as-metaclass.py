# A valid class refused. metaclass=type is refused.
# CPython runs this. pyrefly says: Metaclass of `A` has type `type[Any]` that is not a simple class
# type [invalid-inheritance]
class A(metaclass=type): pass
