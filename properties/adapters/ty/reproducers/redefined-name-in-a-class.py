# A valid class refused. In a class body, a global name that is bound twice is taken to be either of
# its classes.
# CPython runs this. ty says: warning[unsupported-base] Unsupported class base with type `<class
# 'A'> | <class 'A'>`
class A: pass
class Outer:
    class A(A): pass
class A: pass
