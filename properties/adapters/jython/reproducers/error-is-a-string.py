# A wrong error for an invalid class. Both refuse B. In CPython 2.7 the handler gets a TypeError,
# and in Jython it gets a str.
class A(object): pass
try:
    class B(A, A): pass
except TypeError as error:
    print(type(error))
