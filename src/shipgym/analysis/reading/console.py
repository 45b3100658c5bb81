"""Reads what a trainer printed: TRL's dictionaries and verl's `step:1 - name:value` lines."""

import re

from shipgym.analysis.reading.columns import TOTALS, find_column
from shipgym.analysis.reading.documents import Records, training_steps
from shipgym.analysis.reading.source import Source
from shipgym.analysis.reading.tables import runs_of_table
from shipgym.analysis.runs import Run

COLOUR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
METRICS = re.compile(r"""\{['"][^{}\n]*\}?|\bstep:\d+ +- .*\n?""")
# A value counts only if something follows it, since the line may be cut. It may be in `np.float64(...)`.
PAIR = re.compile(r"""(?:['"]([^'"]+)['"]: *|(\S+):)(?:[\w.]+\()?['"]?([^\s'"(){},]+)['"]?\)?[\s,}]""")


def read_console(text: str, source: Source) -> list[Run]:
    records = Records()
    for number, line in enumerate(COLOUR.sub("", text).splitlines(keepends=True), 1):
        if found := METRICS.search(line):
            record = {quoted or bare: value for quoted, bare, value in PAIR.findall(found[0])}
            if found[0].endswith(("}", "\n")) or find_column(record, *TOTALS):
                records.append((number, record))
            # Settings are printed over several lines too, but they do not begin as the line before did.
            elif records and list(record)[:1] == list(records[-1][1])[:1]:
                source.warn_of_cut_line(number)
    return runs_of_table(training_steps(records, "line", source), source, "point")
