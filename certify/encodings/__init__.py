"""Questions as SAT instances. An encoder only chooses which of the verifier's axioms to cite."""
