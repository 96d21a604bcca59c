# An invalid class accepted. CPython raises TypeError for the layouts, and GraalPy prints "accepted".
class A(OSError, ImportError): pass
print("accepted")
