"""Changes to WeasyPrint's insides, which are in force only while sheetgen renders.

Each file has one change, and lists the functions that it replaces as `PATCHES`. A change is here
for one of two reasons, and its test holds it to that reason:

- It is faster by a twentieth on some row of the benchmark, and the pages are the same without it.
- It mends a fault, which the test shows in stock WeasyPrint. When that test fails, drop the patch.

patching.py has the mechanism, and standard.py the list of those that every document gets.
"""
