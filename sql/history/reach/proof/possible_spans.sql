-- One row per vertex and longest span in which an arc or a seed comes to it. It is reached at no other time.
-- kind: table

-- In a tree no two arcs to a vertex touch, and to see that takes one sort where to merge them takes three.
with touching as materialized (
    select distinct target from needed_arcs
    qualify lo - 1 <= lag(hi) over (partition by target order by lo)
),

arrivals as (
    select target as subject, lo, hi from needed_arcs
    where target in (select touching.target from touching)
)

select target as subject, lo, hi from needed_arcs
where target not in (select touching.target from touching)
union all
select subject, lo, hi from merged('arrivals', 0);
