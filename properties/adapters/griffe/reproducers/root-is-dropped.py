# An invalid class accepted. CPython raises TypeError for both classes. griffe leaves out a base
# that it has not loaded, as `object` is by default, and gives each an order.
import griffe

for source in "class A: pass\nclass X(object, A): pass", "class X(object, object): pass":
    try:
        exec(source)
    except TypeError as error:
        print("CPython:", error)
    with griffe.temporary_visited_module(source) as module:
        print("griffe:", module["X"].mro())
