"""Rules for classes that are given by a formula."""
