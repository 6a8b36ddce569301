"""The random runs that other tests draw."""

from hypothesis import Phase, find, settings
from recordings import runs


def test_a_failing_run_shrinks_to_what_makes_it_fail():
    def has_a_wme_that_returns(run):
        a, b, c = (list(run.values())[skip:] for skip in range(3))
        return any(one & three - two for one, two, three in zip(a, b, c, strict=False))

    found = find(
        runs(),
        has_a_wme_that_returns,
        settings=settings(max_examples=100, phases=[Phase.generate, Phase.shrink]),
    )
    assert [len(wmes) for wmes in found.values()] == [1, 0, 1]
