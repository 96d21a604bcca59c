# A valid class refused. An alias such as typing.Dict counts as a repeat of its class, though
# CPython drops it from the bases.
# CPython runs this. ty says: error[duplicate-base] Duplicate base class `dict`
from typing import Dict
class A(dict, Dict): pass
