"""The driver of the verified checker, which is the compiled Lean program of checker/.

binary.py finds the program, and building.py builds it. checking.py gives it a certificate through
running.py, and theorems.py makes a `Theorem` of its answer. runs/checking.py chooses the checker.
"""
