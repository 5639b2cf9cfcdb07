"""The driver of the verified checker, which is the compiled Lean program of checker/.

binary.py finds the program, building.py builds it, running.py runs it on a certificate, and
theorems.py makes a `Theorem` of its answer. runs/checking.py chooses between the two checkers.
"""
