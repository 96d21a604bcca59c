# A valid change of bases refused. Every class would have an order, but Jython raises TypeError, as
# CPython does.
class A(object): pass
class B(object): pass
class C(B, A): pass
class D(C): pass
class E(C): pass
class F(D, E): pass
C.__bases__ = (A, B)
