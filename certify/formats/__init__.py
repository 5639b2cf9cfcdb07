"""Users' files in; DIMACS, SMT-LIB, Lean, LaTeX and HTML out."""
