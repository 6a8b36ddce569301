-- One row per stay of an asked kind. With $sampling, one per stay and stretch of 1,024 positions, in up to 12 stretches
-- that are spread over its family's time, if it is there at a moment of the sample. Those are the multiples of the
-- family's `stride`, which show about 2,000 of its nodes, and are 8 at least.
-- kind: table

with stays as materialized (
    select stay, kind, family, parent, lo, hi from homes
    inner join (select distinct kind, family from asked) using (kind)
),

-- Stretches in which stays begin, and some in the course of those that are long.
occupied as (
    select distinct family, unnest(range(lo >> 10, (hi >> 10) + 1, ((hi - lo) >> 13) + 1)) as stretch from stays
    where $sampling
),

stretches as (
    select family, (min(stretch) << 10)::integer as since
    from (select *, ntile(12) over (partition by family order by stretch) as twelfth from occupied)
    group by family, twelfth
),

sampled as materialized (
    select stays.* replace (greatest(lo, since) as lo, least(hi, since + 1023) as hi) from stays
    inner join stretches using (family)
    where lo <= since + 1023 and since <= hi
),

-- An odd stride seldom keeps step with an agent's own period.
strides as (
    select
        family,
        least(sum(hi - lo + 1) // 2000, (max(hi) - min(lo)) // 8, count(distinct lo >> 10) * 128)::integer | 1 as stride
    from sampled
    group by family
)

select sampled.*, stride from sampled
inner join strides using (family)
where hi // stride > (lo - 1) // stride
union all
select *, 1 as stride from stays
where not $sampling;
