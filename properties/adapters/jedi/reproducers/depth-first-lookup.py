# A wrong method. In the plain diamond CPython calls C.f, and jedi goes to the definition of A.f.
import jedi

SOURCE = """
class A:
    def f(self): return "A"
class B(A): pass
class C(A):
    def f(self): return "C"
class D(B, C): pass
D().f"""

exec(SOURCE)
print("CPython:", D().f())
print("jedi:", jedi.Script(SOURCE).goto()[0].parent().name)
