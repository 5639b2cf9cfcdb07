"""The command line. Each command returns a Report, which is printed as text or as JSON."""

from __future__ import annotations

import atexit
import gc
import io
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from importlib import import_module

import typer

from certify.cli.options import with_groups
from certify.cli.report import Report, failure, print_error, print_out
from certify.cli.signals import treat_as_interrupts
from certify.model.errors import InputError, InternalError
from certify.verifier import Rejected

# Each command, and the module of this package that has it.
COMMANDS = {
    "dim": "prove",
    "prove": "prove",
    "check": "check",
    "hunt": "hunt",
    "table": "table",
    "bounds": "bounds",
    "read": "read",
    "show": "show",
    "export": "export",
    "families": "show",
    "quantities": "quantities",
}
REPEATABLE = ("--assume", "--claim", "--define", "--drop", "--limit", "--json")


def _app(arguments: list[str]) -> typer.Typer:
    """Only the command that is asked for is loaded, to start sooner."""
    app = typer.Typer(add_completion=False, rich_markup_mode=None, pretty_exceptions_enable=False)
    app.callback(invoke_without_command=True)(_certify)
    names_a_command = bool(arguments) and arguments[0] in COMMANDS
    names = [arguments[0]] if names_a_command else list(COMMANDS)
    for name in names:
        module = import_module(f"{__name__}.{COMMANDS[name]}")
        app.command()(with_groups(getattr(module, name)))
    return app


def _certify(
    context: typer.Context, version: bool = typer.Option(False, "--version", help="Print it.")
) -> None:
    """Checked certificates for the VC, Natarajan and related dimensions of hypothesis classes.

    Exit codes: 0 proved, 1 rejected, 2 bad input, 3 undecided, 4 refuted, 70 a fault of ours.
    """
    if version:
        from certify import __version__

        print(f"certify {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print_error(f"{context.get_help()}\n")
        raise InputError('no command was given. Try: certify dim "hexagon()"')


def main(arguments: Sequence[str] | None = None) -> int:
    """Run one command, by default that of this process's arguments, and return its exit code."""
    given = list(sys.argv[1:] if arguments is None else arguments)
    if arguments is None and threading.current_thread() is threading.main_thread():
        treat_as_interrupts()
        atexit.register(gc.freeze)  # nothing is worth collecting on the way out
    as_json = "--json" in given
    report = _guarded(lambda: _print(_run(given), as_json))
    return _print(report, as_json) if isinstance(report, Report) else report


def _run(arguments: list[str]) -> Report | int:
    flags = [argument.partition("=")[0] for argument in arguments if argument.startswith("--")]
    for flag in flags:
        if flags.count(flag) > 1 and flag not in REPEATABLE:  # the parser would keep the last
            raise InputError(f"{flag} is given twice. Give it once.")
    app = _app(arguments)
    with redirect_stdout(io.StringIO()) as help_text:  # on a closed pipe, typer would exit 1
        result: Report | int = app(arguments, prog_name="certify", standalone_mode=False)
    if not print_out(help_text.getvalue()):
        return 2
    if result == 130:  # how typer reports Ctrl-C
        raise KeyboardInterrupt
    return result


def _print(report: Report | int, as_json: bool) -> int:
    return report if isinstance(report, int) else report.emit(as_json)


def _guarded(command: Callable[[], int]) -> Report | int:
    """The command's exit code, or the report of what stopped it."""
    try:
        return command()
    except typer.TyperException as error:
        message = getattr(error, "format_message", error.__str__)()
        return failure("error", f"{message} `certify --help` shows the usage.")
    except InputError as error:
        return failure("error", str(error))
    except Rejected as error:
        return failure("rejected", str(error))
    except TimeoutError as error:
        return failure("undecided", f"{str(error) or 'time ran out'}. Raise --timeout.")
    except (KeyboardInterrupt, typer.Abort):
        return failure("undecided", "interrupted before anything was certified.")
    except MemoryError:
        return failure("error", "out of memory. Use a smaller class, or a larger machine.")
    except OSError as error:
        place = error.filename or "a scratch file"
        return failure("error", f"{place}: {error.strerror}. Check the path and the free space.")
    except Exception as error:
        detail = str(error) if isinstance(error, InternalError) else traceback.format_exc()
        return failure("error", f"a fault in certify; please report it.\n{detail}", code=70)
