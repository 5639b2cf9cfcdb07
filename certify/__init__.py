"""Checked certificates for the dimensions of hypothesis classes."""
