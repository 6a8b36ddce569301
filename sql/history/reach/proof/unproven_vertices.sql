-- One row per vertex that may not be reached in all its possible spans. An arc is sound if it is in order, and lies
-- within a possible span of its subject. Where sound arcs fill the spans of a vertex and of all that they come from,
-- each leads back to a seed, as the order allows no cycle.
-- kind: table

with recursive judged as materialized (
    select
        needed_arcs.*,
        in_order and (needed_arcs.subject is null or coalesce(needed_arcs.hi <= possible_spans.hi, false)) as sound
    from needed_arcs
    asof left join possible_spans
        on needed_arcs.subject = possible_spans.subject and needed_arcs.lo >= possible_spans.lo
),

doubted as materialized (
    select distinct target as subject from judged
    where not sound
),

sound_arrivals as (
    select target as subject, lo, hi from judged
    where sound and target in (select doubted.subject from doubted)
),

unfilled as materialized (
    select subject, lo, hi from possible_spans
    semi join doubted using (subject)
    except
    select subject, lo, hi from merged('sound_arrivals', 0)
),

supports as materialized (
    select distinct subject, target from judged
    where sound
),

unproven (subject) as (
    select subject from unfilled
    union
    select target from supports
    inner join unproven using (subject)
)

select subject from unproven;
