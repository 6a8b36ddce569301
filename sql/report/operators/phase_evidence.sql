-- One row: how often a new operator is `seen` selected, and how often an episode shows that it was stored at another
-- time. At the end of a decision, a top state with no selected operator is at an impasse. So it has several
-- proposals or none, and nothing is applied that would withdraw one. At the end of an output phase, both are common.
-- kind: table

with proposals as materialized (
    select lo, hi from operator_links
    where not selected
),

counted as (
    select position, sum(sum(change)) over (order by position) as proposed
    from (select unnest([lo, hi + 1]) as position, unnest([1, -1]) as change from proposals)
    group by position
),

odd as (
    select position from counted
    where proposed = 1
    union
    select hi as position from proposals
    where
        hi not in (select trial_spans.hi from trial_spans)
        and hi + 1 not in (select chosen.position from selected_operators as chosen)
),

seen as (
    select count(*) as seen from selected_operators as later
    anti join selected_operators as earlier
        on later.position = earlier.position + 1 and later.operator = earlier.operator
)

select seen, (select count(*) from odd anti join selected_operators using (position)) as unseen from seen;
