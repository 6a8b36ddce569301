-- One row per episode that a cue with ^neg-query may get in place of the latest in its state.
-- Soar passes over the newest episodes until some leaf matches. If that leaf is negative and no score is above 0, the
-- answer is the episode just before a run of negative scores. So it is the last to be followed by the next one's
-- state, and that state brings a leaf which is seen for the last time before its own state returns. Where nodes
-- count, a leaf need not be one feature, and the second test is left out.
-- kind: table

with followed as (
    select
        hi, state,
        lead(state) over (order by lo) as next_state,
        lead(lo) over (partition by state order by lo) as returns
    from cue_states
),

latest as (
    select max(hi) as position, arg_max_null(returns, hi) as returns from followed
    group by state, next_state
),

lives as (
    select lo, max(hi) over (partition by subject) as last_seen from cue_features
),

arrivals as (
    select lo - 1 as position, min(last_seen) as last_seen from lives
    group by lo
)

select position as lo, position as hi
from latest
left join arrivals using (position)
where returns is not null and (last_seen < returns or exists (select 1 from telling_vertices));
