"""One history from two that share no episode: what restoring and appending both come to."""

from ..core.history import History


def merged(first: History, second: History, stage: str, **settings: object) -> History:
    """Nodes keep their numbers. Symbols and WMEs are matched by content, as the engines reuse their numbers."""
    both = first.derive(stage, **settings)
    both.link(second, "other")
    with both.session() as session:
        session.run("merge/episodes")
        both.set_episodes(session)
        session.run("merge/contents")
        session.run("merge/pieces")
        both.set_intervals(session)
        both.finish(session)
    return both
