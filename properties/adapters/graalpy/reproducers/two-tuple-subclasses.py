# An invalid class accepted. CPython 3.10, which this GraalPy follows, raises TypeError for the
# layouts. GraalPy prints "accepted".
class A(tuple): pass
class B(tuple): pass
class C(A, B): pass
print("accepted")
