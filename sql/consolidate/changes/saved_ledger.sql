-- One row per fact, as the ledger's file has it. $run_names are the names of its runs. What is known of an object is on
-- the first row that mentions it, as `about` or `about_value`, so that every row is a fact.
-- kind: table

with numbered as materialized (
    select *, row_number() over (order by steps, object, attribute, value) as line from ledger
),

mentions as (
    select object, 2 * line as mention from numbered
    union all
    select value as object, 2 * line + 1 as mention from numbered
    where link
),

described as materialized (
    select mention, known_objects as about
    from (
        select object, min(mention) as mention from mentions
        group by object
    )
    inner join known_objects using (object)
)

select
    object, path_text(steps) as path, attribute, value, link, state, reason,
    windows, longest, support, ($run_names::varchar[])[run] as run, first_episode, last_episode,
    run as run_number, runs, recency, node, runs_ending_so, held, objection, changed, multivalued, contains,
    own.about, children.about as about_value
from numbered
left join described as own on 2 * line = own.mention
left join described as children on 2 * line + 1 = children.mention
order by line;
