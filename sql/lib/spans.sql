-- Arithmetic on spans of time, for every stage. A span runs from lo to hi, both included.
-- Each table macro takes the names of relations that have the columns subject, lo and hi. The subject is whatever
-- the span is said of: a node, a WME, a rule, or a pair.

-- Two numbers as one, and back.
create macro pair(high, low) as high::bigint * 4294967296 + low;
create macro high_of(both_halves) as (both_halves >> 32)::integer;
create macro low_of(both_halves) as (both_halves & 4294967295)::integer;

-- Where one span ends and another begins, these cancel under `bit_xor`. So spans that have the same total as some that
-- do not overlap cover all of those.
create macro ends_hash(lo, hi) as xor(hash(lo), hash(hi + 1));

-- One row per longest run of a subject's spans, bridging absences of up to `gap`.
create macro merged(spans, gap) as table (
    with run_openings as (
        select
            subject, lo,
            max(hi) over (partition by subject order by lo rows between unbounded preceding and 1 preceding) as until,
            max(hi) over (partition by subject) as last_hi
        from (select subject, lo, hi from query_table(spans))
        qualify until is null or lo - until - 1 > gap
    )

    select subject, lo, coalesce(lead(until) over (partition by subject order by lo), last_hi) as hi from run_openings
);

-- One row per probe and span of its subject's cover that share some time: the probe, cut to that time, with the
-- covering span as cover_lo and cover_hi. The spans that cover one subject must not overlap.
-- Comparing every pair of a subject would be quadratic, so a probe looks up its first and last span in order.
create macro intersected(probes, cover) as table (
    with covering as materialized (
        select subject, lo as cover_lo, hi as cover_hi from query_table(cover)
    ),

    -- Most subjects have one span, and their probes need no sorting.
    extents as materialized (
        select subject, min(cover_lo) as first_lo, max(cover_lo) as last_lo, max(cover_hi) as last_hi from covering
        group by subject
    ),

    firsts as materialized (
        select probe.*, cover_lo, cover_hi, last_lo
        from query_table(probes) as probe
        inner join (
            select subject, last_lo from extents
            where first_lo < last_lo
        ) using (subject)
        asof join covering on probe.subject = covering.subject and probe.lo <= covering.cover_hi
        where covering.cover_lo <= probe.hi
    ),

    reaching as materialized (
        select * exclude (last_lo) from firsts
        where cover_hi < hi and cover_lo < last_lo
    ),

    -- Few probes reach on, or none, so only their subjects' spans are numbered. `is true` stops DuckDB from turning
    -- this join round.
    numbered as materialized (
        select *, row_number() over (partition by subject order by cover_lo) as turn from covering
        where (subject in (select reaching.subject from reaching)) is true
    ),

    later_turns as (
        select reaching.* exclude (cover_lo, cover_hi), unnest(range(opening.turn + 1, closing.turn + 1)) as turn
        from reaching
        inner join numbered as opening using (subject, cover_lo)
        asof join numbered as closing on reaching.subject = closing.subject and reaching.hi >= closing.cover_lo
    ),

    pairs as (
        select probe.*, first_lo as cover_lo, last_hi as cover_hi
        from query_table(probes) as probe
        inner join extents on probe.subject = extents.subject
        where first_lo = last_lo and greatest(lo, first_lo) <= least(hi, last_hi)
        union all
        select * exclude (last_lo) from firsts
        union all
        select later_turns.* exclude (turn), cover_lo, cover_hi
        from later_turns
        inner join numbered using (subject, turn)
    )

    select * replace (greatest(lo, cover_lo) as lo, least(hi, cover_hi) as hi) from pairs
);
