# Slow, not wrong. CPython makes these classes in under a millisecond each, and the time of
# griffe's mro() doubles with each stacked diamond.
from timeit import timeit

import griffe

for diamonds in 8, 10, 12:
    source = "class D0: pass\n" + "".join(
        f"class L{n}(D{n}): pass\nclass R{n}(D{n}): pass\nclass D{n + 1}(L{n}, R{n}): pass\n"
        for n in range(diamonds)
    )
    with griffe.temporary_visited_module(source) as module:
        seconds = timeit(module[f"D{diamonds}"].mro, number=1)
    print(diamonds, "CPython", timeit(source, number=1), "griffe", seconds)
