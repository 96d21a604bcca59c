# Slow, not wrong. The time to change bases doubles with each stacked diamond, as in CPython.
import time

for diamonds in 10, 12, 14:
    classes = [type("Top", (object,), {})]
    for _ in range(diamonds):
        classes += [type("Side", (classes[-1],), {}) for _ in "LR"]
        classes.append(type("Join", tuple(classes[-2:]), {}))
    start = time.time()
    classes[0].__bases__ = (object,)
    print(diamonds, time.time() - start)
