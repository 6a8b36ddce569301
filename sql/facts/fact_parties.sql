-- As `parties`: one row per fact whose ends may have been there without it, since it first held. One of the ledger's
-- may have held before position $covered.
-- kind: table

select fact as party, ends as members, if(is_known, least(first_seen, $covered + 1), first_seen)::integer as since
from followed_facts
inner join fact_ends using (fact)
where coalesce(support, 0) < most_episodes and (has_two_ends or held >= parent_seen);
