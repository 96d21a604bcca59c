# A wrong method. An explicit object stays in the middle of an order, and an implied one is not in
# it.
# CPython prints B. pyrefly says: Expected 0 positional arguments, got 1 in function
# `object.__init__` [bad-argument-count]
class A(object): pass
class B:
    def __init__(self, x: int) -> None: print("B")
class D(A, B): pass
D(1)
