# A wrong order, and so a wrong method. The change is refused, so B should stay before A, as it does
# in CPython 3. Jython puts A first, as CPython 2.7 does.
class A(object): pass
class B(object): pass
class C(B, A): pass
class D(C): pass
class E(C): pass
class F(D): pass
class G(F, D): pass
class H(D, E): pass
try:
    C.__bases__ = (A, B)
except TypeError:
    print([member.__name__ for member in G.__mro__])
