# Slow. This prints N stacked diamonds: `python3 once-for-each-path.py N > case.py; pyright case.py`.
# pyright took 1.1 s of CPU time for 16, 1.7 s for 20 and 3.6 s for 22.
import sys
print("class A0: pass")
for i in range(int(sys.argv[1])):
    print(f"class B{i}(A{i}): pass\nclass C{i}(A{i}): pass\nclass A{i + 1}(B{i}, C{i}): pass")
