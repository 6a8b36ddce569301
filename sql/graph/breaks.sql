-- One row per node and position at which its own WMEs show that a new object has taken it over.

-- A few nodes have most of the windows, and one pass can often rule them out. A WME that never ends stays.
-- An attribute whose windows follow on from each other, as their hashes show, ends one WME at a time.
create temp table unsteady as
with extents as (
    select key, min(lo) as first_seen, max(hi) as last_seen from presence
    where key != 0
    group by key
),

marked as (
    select key, attribute, lo, hi, lo <= first_seen and hi >= last_seen as stays
    from held
    inner join extents using (key)
),

slots as (
    select
        key, stays, count(*) as windows,
        sum(hash(lo)) - sum(hash(hi + 1)) = hash(min(lo))::hugeint - hash(max(hi) + 1) as follows_on
    from marked
    group by key, attribute, stays
)

select key from slots
group by key
having
    sum(case when follows_on then 1 else windows end) filter (where not stays)
    > greatest(sum(windows) filter (where stays), 1);

create temp table breaks as
with events as (
    select key, lo as place, false as is_end from held
    semi join unsteady using (key)
    union all
    select key, hi + 1 as place, true as is_end from held
    semi join unsteady using (key)
),

ordered as (
    select key, place, count(*)::integer as changed, count(nullif(is_end, false))::integer as ended from events
    group by key, place
    order by key, place
),

-- Each node's events add up to 0, so one running sum serves them all.
counted as (
    select
        key, place, ended,
        sum(changed - 2 * ended) over (rows unbounded preceding) - (changed - ended) as staying -- noqa: PRS
    from ordered
)

select key, place as lo from counted
where ended >= 2 and ended > staying
union
select key, hi + 1 as lo from held
where wme > 0 and key != 0 and attribute in (select named.attribute from key_attributes as named)
union
-- A thinned run can hide a change of object that the ledger saw.
select key, unnest([lo, case when ended then hi + 1 end]) as lo from anchors
where key != 0;

-- Lays out the walk that finds when the top state reaches a node through objects that go on, and the
-- node's own object goes on too.
create table arcs as
with points as (
    select key, lo, lo as hi from breaks
    where lo is not null
),

starts as (
    select key, lo, hi from presence
    union
    select key, lo, cover_hi as hi from intersected('points', 'presence')
),

unbroken as materialized (
    select key, starts.lo + 1 as lo, least(starts.hi, lead(starts.lo) over same_node - 1) as hi
    from starts
    window same_node as (partition by key order by starts.lo)
),

going_on as (
    select * from unbroken
    where lo <= hi
),

into_nodes as (
    select target as key, held.key as source, lo, hi from held
    where wme < 0 and target != 0
)

select source as key, key as target, lo, hi from intersected('into_nodes', 'going_on');

create table seeds as
select 0 as key, 2 as lo, max(spans.hi) as hi from spans
having max(spans.hi) >= 2;
