-- One row per row of `dated` that touches an episode of a run without gaps, with lo and hi in place of its episodes.
-- kind: view

-- Every interval passes through here, and `if` is quicker than `greatest` and `least`.
with cut as (
    select
        dated.* exclude (first_episode, last_episode), shift,
        if(dated.first_episode > run.first_episode, dated.first_episode, run.first_episode) as lo,
        if(dated.last_episode < run.last_episode, dated.last_episode, run.last_episode) as hi
    from dated
    cross join (select *, first_episode - 1 as shift from spans) as run
)

select * exclude (shift) replace (lo - shift as lo, hi - shift as hi) from cut
where lo <= hi;
