# A wrong method. A method is looked for in the ancestors depth-first.
# CPython prints C. pylint says: E1121: Too many positional arguments for method call
# (too-many-function-args)
class A:
    def f(self): print("A")
class B(A): pass
class C(A):
    def f(self, x): print("C")
class D(B, C): pass
D().f(1)
