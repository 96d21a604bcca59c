# A valid class refused. In CPython the base is the outer A. griffe takes it for the nested class
# itself, and raises ValueError for a cycle.
import griffe

source = "class A: pass\nclass Outer:\n    class A(A): pass"
exec(source)
print("CPython:", Outer.A.__mro__)
with griffe.temporary_visited_module(source) as module:
    print("griffe:", module["Outer.A"].mro())
