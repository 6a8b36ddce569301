-- Follows `arcs` one step on from the frontier, and returns how many new spans and vertices may lead further.

create or replace temp table frontier as
with arrivals as materialized (
    select target as key, lo, hi from intersected('arcs', 'frontier')
),

-- A last span past every arrival closes each vertex's final gap.
known as (
    select key, lo, hi from reached
    where key in (select arrivals.key from arrivals)
    union all
    select key, null as lo, max(hi) as hi from arrivals
    group by key
),

unreached as materialized (
    select
        key,
        coalesce(lag(known.hi) over (partition by key order by known.lo nulls last), 0) + 1 as lo,
        coalesce(known.lo - 1, known.hi) as hi
    from known
),

gaps as (
    select * from unreached
    where lo <= hi
),

fresh as (
    select key, lo, hi from intersected('arrivals', 'gaps')
)

select key, lo, hi from merged('fresh', 0);

insert into reached select * from frontier;

select count(*) as spans, count(distinct key) as vertices from frontier
where key in (select arcs.key from arcs);
