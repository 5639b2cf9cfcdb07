"""python -m certify.verified: print the path of the verified checker, and build it if need be."""

import sys

from certify.model.errors import InputError
from certify.verified.binary import require_binary

if __name__ == "__main__":
    try:
        print(require_binary())
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        sys.exit(2)
