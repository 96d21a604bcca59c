# A wrong method. For a method of a metaclass, a definition that is overridden may be taken. Which
# one varies from file to file.
# CPython prints B B B. pylint says: E1121: Too many positional arguments for method call
# (too-many-function-args)
class A(type):
    def k(cls): print("A")
class B(A):
    def k(cls, x): print("B")
class C(metaclass=B): pass
class D(metaclass=B): pass
class E(D): pass
C.k(1); D.k(1); E.k(1)
