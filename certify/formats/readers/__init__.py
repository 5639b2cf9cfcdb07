"""Users' files and Python objects, read as hypothesis classes."""

from certify.formats.readers.files import read_file
from certify.formats.readers.objects import from_object
from certify.formats.readers.options import ReadOptions

__all__ = ["ReadOptions", "from_object", "read_file"]
