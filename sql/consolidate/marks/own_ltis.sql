-- One row per span in which a node is marked as an LTI that the agent's smem has.
-- kind: table

with marks as (
    select wme, lo, hi, '@' || lti as name from intervals
    where lti != 0
)

select child as node, lo, hi, name from smem_ltis
inner join marks using (name)
inner join wmes using (wme)
where child != 0;
