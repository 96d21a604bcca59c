# A valid class refused. A metaclass that is defined across an import cycle with a star import
# conflicts with type.
# CPython runs this. ty says: error[conflicting-metaclass] The metaclass of a derived class (`E`)
# must be a subclass of the metaclasses of all its bases, but `B` (metaclass of `E`) and `type`
# (metaclass of base class `D`) have no subclass relationship
from cycle_first import D
from cycle_second import B
class E(D, metaclass=B): pass
