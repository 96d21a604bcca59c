# An invalid class accepted. Layouts are not checked.
# CPython raises TypeError. pyrefly has no complaint.
class A(dict, tuple): pass
