"""The cues that an agent may have made, where a trace has rounded their floats."""

from collections.abc import Sequence
from itertools import islice, product

from ...core.history import History
from ...text.cues import Cue, Retrieval
from ...text.graphs import float_symbol

MAX_READINGS = 16


def readings(history: History, retrievals: Sequence[Retrieval]) -> list[list[Cue]]:
    """For each, the cue with the floats of a memory that print as its own do, the latest first.

    A list of more than MAX_READINGS is cut short.
    """
    printed = {float(to[1:]) for each in retrievals if each.rounded for _, to in each.cue.floats}
    if not printed:
        return [[each.cue] for each in retrievals]
    rows = history.call("inspect/floats", printed=sorted(printed), most=MAX_READINGS + 1)[
        "meant_floats"
    ].rows()
    meant = {(name, float_symbol(value)): list(map(float_symbol, values)) for name, value, values in rows}

    def of(cue: Cue) -> list[Cue]:
        choices = (meant.get((name[1:] if name[0] == "s" else None, to), [to]) for name, to in cue.floats)
        chosen = islice(product(*choices), MAX_READINGS + 1)
        return [cue.with_values(dict(zip(cue.floats, values, strict=True))) for values in chosen]

    return [of(each.cue) if each.rounded else [each.cue] for each in retrievals]
