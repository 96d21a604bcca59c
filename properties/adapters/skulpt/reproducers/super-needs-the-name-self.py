# A wrong method. CPython prints A, and Skulpt raises RuntimeError.
class A:
    def f(self): print("A")
class B(A):
    def f(this): super().f()
B().f()
