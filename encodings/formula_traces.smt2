; x >= a on the points 0 and 1
; theory formula_traces, question {"traces": [[0, 0], [0, 1], [1, 1]]}
; 1 = reaches(3, 0, 0, 1)
; 2 = reaches(5, 0, 0, 1)
(set-logic QF_UF)
(declare-const v1 Bool)
(declare-const v2 Bool)
(assert (or v1 v2))
(assert (or v1 (not v2)))
(assert (or (not v1) (not v2)))
(assert (or (not v1) v2))
(check-sat)
