# An invalid class that is not reported. CPython raises NameError for B, and astroid's mro() raises
# RecursionError.
import astroid

SOURCE = "class A(B): pass\nclass B(A): pass"
for name, run in ("CPython", exec), ("astroid", lambda text: astroid.extract_node(text).mro()):
    try:
        print(name, run(SOURCE))
    except Exception as error:
        print(name, type(error).__name__)
