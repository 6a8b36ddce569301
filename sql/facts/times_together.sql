-- One row per row of `parties` whose `members`, a list of identities, were all there at some time from `since` on: for
-- how many episodes, and the last of them by $at.
-- kind: table

with wanted as materialized (
    select party, unnest(members) as subject, since as lo, 2147483646 as hi from parties
),

own as (
    select identity as subject, lo, hi from sightings
    where identity in (select wanted.subject from wanted)
),

there as (
    select * from merged('own', 0)
),

attending as (
    select party as subject, lo, hi, 1 as amount from intersected('wanted', 'there')
)

select
    party, sum(hi - lo + 1)::bigint as episodes_together,
    coalesce(max(least(hi, $at)) filter (where lo <= $at), 0) as last_together
from summed('attending')
inner join parties on subject = party
where total = len(members)
group by party;
