# A wrong method. In CPython C inherits `m` from A. griffe does not follow the alias, and lists no
# member for C.
import griffe

source = "class A:\n    def m(self): pass\nB = A\nclass C(B): pass"
exec(source)
print("CPython:", C.m)
with griffe.temporary_visited_module(source) as module:
    print("griffe:", module["C"].all_members)
