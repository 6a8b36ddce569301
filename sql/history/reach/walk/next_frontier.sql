-- One row per vertex and span that one step along `arcs` from `frontier` reaches for the first time.
-- kind: table

with arrivals as materialized (
    select target as subject, lo, hi from intersected('arcs', 'frontier')
),

-- A last span past every arrival closes each vertex's final gap.
known as (
    select subject, lo, hi from reached
    where subject in (select arrivals.subject from arrivals)
    union all
    select subject, null as lo, max(hi) as hi from arrivals
    group by subject
),

unreached as materialized (
    select
        subject,
        coalesce(lag(known.hi) over (partition by subject order by known.lo nulls last), 0) + 1 as lo,
        coalesce(known.lo - 1, known.hi) as hi
    from known
),

gaps as (
    select * from unreached
    where lo <= hi
),

fresh as (
    select subject, lo, hi from intersected('arrivals', 'gaps')
)

select subject, lo, hi from merged('fresh', 0);
