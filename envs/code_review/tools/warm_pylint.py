"""pylint with everything done ahead that does not depend on the source."""

import importlib
import re
from pathlib import Path
from tokenize import TokenInfo

from astroid import MANAGER
from pylint.config.config_initialization import _config_initialization
from pylint.lint import PyLinter
from pylint.message import Message
from pylint.reporters import CollectingReporter
from pylint.utils import FileState

from code_review.tools.finding import CRASHED, TOO_BIG, Finding
from code_review.tools.stdlib_only import hide_all_but_the_standard_library

PYLINTRC = Path(__file__).with_name("pylintrc")
WARM_UP = Path(__file__).with_name("warm_up.txt")
SERIOUS = ("fatal", "error", "warning")
LONGEST_MESSAGE = 300

ENCODING_COOKIE = re.compile(r"^([ \t\f]*#.*?)coding[:=].*")
MEMORY_ADDRESS = re.compile(r" at 0x[0-9a-f]+")


class _LinterWithoutPragmas(PyLinter):
    def process_tokens(self, tokens: list[TokenInfo]) -> None:
        """This is where pylint would obey its inline comments."""


class WarmPylint:
    """Each `check` leaves traces in astroid's caches, so call it once, in a fork."""

    def __init__(self) -> None:
        # pylint's public entry points read the settings and set up the checkers anew for every run,
        # which takes longer than the lint. Two private names avoid that, so its version is pinned.
        self._linter = _LinterWithoutPragmas()
        self._linter.load_default_plugins()
        _config_initialization(self._linter, [], CollectingReporter(), config_file=PYLINTRC)
        self._linter.initialize()
        importlib.import_module("isort")  # pylint imports it on first use, when it would be hidden
        hide_all_but_the_standard_library()
        self._open_checkers = self._linter._astroid_module_checker()
        self._run_checkers = self._open_checkers.__enter__()
        self.check(WARM_UP.read_text(encoding="utf-8"), "warm_up")
        del MANAGER.astroid_cache["warm_up"]

    def lint(self, source: str) -> list[Finding]:
        """Like `check`, but what pylint cannot cope with is a finding too."""
        try:
            return self.check(source)
        except MemoryError:
            return [TOO_BIG]
        except Exception as error:
            return [TOO_BIG if isinstance(error.__cause__, MemoryError) else CRASHED]

    def check(self, source: str, name: str = "submission") -> list[Finding]:
        linter, reporter = self._linter, CollectingReporter()
        linter.set_reporter(reporter)
        linter.set_current_module(name, f"{name}.py")
        module = linter.get_ast(f"{name}.py", name, _as_plain_text(source))
        if module is not None:  # otherwise a syntax error has been reported
            linter.file_state = FileState(name, linter.msgs_store, module)
            self._run_checkers(module)
        return sorted(map(_finding, reporter.messages))


def _as_plain_text(source: str) -> str:
    """The source as `compile` reads a string: any line ending will do, and no encoding applies."""
    lines = re.split(r"\r\n|\r|\n", source.removeprefix("\ufeff"))
    lines[:2] = [ENCODING_COOKIE.sub(r"\1", line) for line in lines[:2]]
    return "\n".join(lines)


def _finding(message: Message) -> Finding:
    # A message can quote a value that astroid worked out: of any length, and not always valid text.
    text = MEMORY_ADDRESS.sub("", message.msg).encode(errors="backslashreplace").decode()
    return Finding(message.line or 1, message.symbol, text[:LONGEST_MESSAGE], message.category in SERIOUS)
