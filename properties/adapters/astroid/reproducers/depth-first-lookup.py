# A wrong method. In the plain diamond CPython calls C.f, and astroid infers A.f. So pylint checks
# the arguments of a call against the wrong definition.
import astroid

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
print("astroid:", next(astroid.extract_node(SOURCE).infer()).parent.name)
