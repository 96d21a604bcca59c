# A valid class refused. An alias such as typing.Dict counts as a repeat of its class, though
# CPython drops it from the bases.
# CPython runs this. pyrefly says: Class `A` has a nonlinearizable inheritance chain detected at
# `dict` [invalid-inheritance]
from typing import Dict
class A(dict, Dict): pass
