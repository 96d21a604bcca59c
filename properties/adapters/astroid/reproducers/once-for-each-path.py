# Slow, not wrong. CPython makes these classes in under a millisecond each, and the time of
# astroid's mro() doubles with each stacked diamond.
from timeit import timeit

import astroid

for diamonds in 8, 10, 12:
    source = "class D0: pass\n" + "".join(
        f"class L{n}(D{n}): pass\nclass R{n}(D{n}): pass\nclass D{n + 1}(L{n}, R{n}): pass\n"
        for n in range(diamonds)
    )
    last = astroid.extract_node(source)
    print(diamonds, "CPython", timeit(source, number=1), "astroid", timeit(last.mro, number=1))
