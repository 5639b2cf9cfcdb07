"""The inner loops of the search: compiled if the extension was built, and else in Python."""

try:
    from certify.provers.kernel.compiled import hunt, many_labels, two_labels

    COMPILED = True
except ImportError:
    from certify.provers.kernel.interpreted import hunt, many_labels, two_labels

    COMPILED = False

__all__ = ["COMPILED", "hunt", "many_labels", "two_labels"]
