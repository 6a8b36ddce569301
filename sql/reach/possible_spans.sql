-- One row per vertex and longest span in which an arc or a seed comes to it. It is reached at no other time.
-- kind: table

with arrivals as (
    select target as subject, lo, hi from needed_arcs
)

select subject, lo, hi from merged('arrivals', 0);
