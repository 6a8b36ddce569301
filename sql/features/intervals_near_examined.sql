-- As `examined_intervals`: one row per interval that may touch an examined stay, judging by blocks of 1,024 positions.
-- In a sample, this spares the lookup of nearly all.
-- kind: table

with stretches as (
    select distinct 0 as subject, lo >> 10 as lo, hi >> 10 as hi from examined
),

blocks as (
    select unnest(range(lo, hi + 1))::integer as block from merged('stretches', 0)
)

select wme, lo, hi from intervals
where lo >> 10 != hi >> 10 or lo >> 10 in (select block from blocks);
