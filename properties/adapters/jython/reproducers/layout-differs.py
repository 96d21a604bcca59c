# A valid change of bases refused. Jython raises TypeError, as CPython does by design before 3.15.
class A(object): pass
class B(object): pass
B.__bases__ = (A,)
