-- One row per stay of an asked kind. With $sampling, only those that are there at one of their family's moments, which
-- are the multiples of its `stride`. They show about 2,000 nodes of a family in all, and are 8 at least.
-- kind: table

with stays as materialized (
    select stay, kind, family, parent, lo, hi from homes
    inner join (select distinct kind, family from asked) using (kind)
),

-- An odd stride seldom keeps step with an agent's own period.
strides as (
    select family, least(sum(hi - lo + 1) // 2000, (max(hi) - min(lo)) // 8)::integer | 1 as stride from stays
    group by family
)

select stays.*, stride from stays
inner join strides using (family)
where not $sampling or hi // stride > (lo - 1) // stride;
