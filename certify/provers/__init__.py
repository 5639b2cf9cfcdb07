"""Untrusted searches. Whatever they find is serialised and checked by the verifier."""
