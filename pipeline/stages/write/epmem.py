"""The text that JSoar's `epmem --add` reads: one episode in each pair of inner braces."""

from functools import lru_cache
from pathlib import Path

from ...core.history import History
from ...errors import InputError
from ...text.display import counted
from ...text.encoding import escaped
from ...text.graphs import Value, spelling_of
from .replay import replay


@lru_cache(maxsize=2**14)
def _word(value: Value) -> str:
    if isinstance(value, int):
        return f"<n{value}>"
    if value in ("finf", "f-inf", "fnan"):
        raise InputError(
            f"The run holds the float {value[1:]}, which this text cannot spell. Export --to jsonl."
        )
    return escaped(spelling_of(value))


def write(history: History, file: Path) -> None:
    empty = 0
    with file.open("w", encoding="utf-8", errors="surrogateescape", newline="\n") as text:
        text.write("{\n")
        for numbers, episode in replay(history):
            clauses = [
                f"({'' if node else 'state '}<n{node}>{''.join(f' ^{_word(a)} {_word(v)}' for a, v in wmes)})"
                for node, wmes in episode.items()
                if wmes
            ]
            empty += not clauses
            text.write("".join(f"# epmill: {name} {number}\n" for name, number in numbers.stated()) + "{ ")
            text.write("\n  ".join(clauses) + " }\n")
        text.write("}\n")
    message = f"Wrote {counted(empty, 'empty episode')}. epmill reads {{ }} back, but JSoar's grammar needs a clause."
    history.workspace.note("empty_episodes", empty, message)
