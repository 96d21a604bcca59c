# A valid change of bases refused. It raises TypeError here, as it does in CPython before 3.15.
class A: pass
class B: pass
B.__bases__ = (A,)
