# An invalid class accepted. An alias such as typing.Dict is not taken for its class when layouts,
# protocols and TypedDict classes are checked.
# CPython raises TypeError. ty has no complaint.
from typing import Dict
class A(int, Dict): pass
