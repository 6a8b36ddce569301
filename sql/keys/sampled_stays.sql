-- As `examined`: one row per stretch of a stay of $kinds that keys are tried on. Each kind gets up to ten blocks of
-- 1,024 episodes, evenly spread over those that it is in. A stay is cut where its `parent` becomes another object
-- among the `targets`. A member of a set counts while the set holds it. All the links of a chain count as siblings.
-- kind: table

with stays as materialized (
    select
        stay, kind, parent, is_chain,
        if(has_siblings and not is_chain, linked_from, lo) as lo,
        if(has_siblings and not is_chain, linked_until, hi) as hi
    from homes
    inner join kinds using (kind)
    where kind in (select unnest($kinds::varchar[]))
),

occupied as (
    select distinct kind as subject, lo >> 10 as lo, hi >> 10 as hi from stays
),

blocks as (
    select
        subject, block, row_number() over (partition by subject order by block) - 1 as turn,
        count(*) over (partition by subject) - 1 as last_turn
    from (select subject, unnest(range(lo, hi + 1)) as block from merged('occupied', 0))
),

chosen as (
    select subject, (block * 1024)::integer as lo, least(block * 1024 + 1023, 2147483646)::integer as hi from blocks
    where turn = 0 or turn * 9 // last_turn > (turn - 1) * 9 // last_turn
),

stretches as (
    select * from merged('chosen', 0)
),

by_kind as (
    select kind as subject, stay, parent, is_chain, lo, hi from stays
    where lo >> 10 != hi >> 10 or lo >> 10 in (select chosen.lo >> 10 from chosen)
),

sampled as materialized (
    select parent as subject, by_kind_in_time.subject as kind, stay, is_chain, lo, hi
    from intersected('by_kind', 'stretches') as by_kind_in_time
),

parents as (
    select stay as subject, lo, hi from targets
    where stay in (select sampled.subject from sampled)
),

pieces as (
    select found.kind, found.stay, identity as parent, found.lo, found.hi
    from intersected('sampled', 'parents') as found
    inner join targets on found.subject = targets.stay and found.cover_lo = targets.lo
    where not is_chain
    union all
    select kind, stay, 0 as parent, lo, hi from sampled
    where is_chain
)

select row_number() over ()::integer as probe, * from pieces;
