# A valid class refused. CPython prints "made". Copied to case.py and compiled with `mypyc case.py`,
# it raises TypeError for `python3 -c 'import case'`.
from typing import Generic, TypeVar
T = TypeVar("T")
class A(Generic[T], object): pass
print("made")
