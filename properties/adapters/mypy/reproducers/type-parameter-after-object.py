# An invalid class accepted. The Generic that class A[T] adds to the bases is left out of the merge.
# CPython raises TypeError. mypy has no complaint.
class A[T](object): pass
