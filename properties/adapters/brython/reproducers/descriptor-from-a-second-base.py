# A wrong method. CPython prints __set__ and __get__. Brython calls neither, since each comes from
# a second base, and prints only the Late object.
class Plain: pass
class Getter:
    def __get__(self, instance, owner): return "__get__"
class Setter:
    def __set__(self, instance, value): print("__set__")
class Data(Getter, Setter): pass
class Late(Plain, Getter): pass
class A:
    x = Data()
    y = Late()
A().x = 1
print(A().y)
