import gc
import sys


def run() -> int:
    """The program. Neither its modules nor a class hold cycles that are worth looking for often."""
    gc.set_threshold(10**6)
    from certify.cli import main

    return main()


if __name__ == "__main__":
    sys.exit(run())
