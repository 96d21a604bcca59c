# A valid change of bases refused. It raises TypeError here, as it does in CPython.
class A(object): pass
class B(object): pass
class C(B, A): pass
class D(C): pass
class E(C): pass
class F(D, E): pass
C.__bases__ = (A, B)
