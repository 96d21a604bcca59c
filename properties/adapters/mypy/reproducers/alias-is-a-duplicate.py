# A valid class refused. An alias such as typing.Dict counts as a repeat of its class, though
# CPython drops it from the bases.
# CPython runs this. mypy says: error: Duplicate base class "dict" [misc]
from typing import Dict
class A(dict, Dict): pass
