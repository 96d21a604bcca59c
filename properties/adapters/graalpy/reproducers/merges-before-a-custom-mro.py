# A valid class refused. CPython prints "accepted", and GraalPy raises TypeError without calling mro().
class M(type):
    def mro(cls): return [cls, object]
class A: pass
class B(A): pass
class C(A, B, metaclass=M): pass
print("accepted")
