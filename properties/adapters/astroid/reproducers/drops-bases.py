# A wrong order, and so a wrong method. CPython keeps all 60 bases. astroid keeps 51 if they are
# classes of the same module, and 25 if they are written pkg.B and pkg imports them from a module.
import astroid

names = [f"B{n}" for n in range(60)]
classes = "".join(f"class {name}: pass\n" for name in names)
source = classes + f"class X({', '.join(names)}): pass"
exec(source)
print("CPython:", len(X.__mro__) - 2)
print("astroid:", len(astroid.extract_node(source).mro()) - 2)

astroid.parse(classes, "inner")
astroid.parse(f"from inner import {', '.join(names)}", "pkg")
source = f"import pkg\nclass X({', '.join('pkg.' + name for name in names)}): pass"
print("astroid, as pkg.B:", len(astroid.extract_node(source).mro()) - 2)
