# An invalid class accepted. A conflict of layouts is missed if there is a third base.
# CPython raises TypeError. ty has no complaint.
class A: pass
class B(list, int, A): pass
