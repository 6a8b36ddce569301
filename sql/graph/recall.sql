-- Brings the ledger into this run's terms. $run is the run's number in it, and $last_covered the last
-- episode of the run that it has seen, or 0.

-- One row per object that has a name. The top state is always the first.
create temp table names as
select row_number() over (order by steps != '', object) as object, objects.object as name, steps
from main.objects;

-- One row per symbol of the ledger. One that this run lacks gets a negative number.
create temp table vocabulary as
with spelt as materialized (
    select unnest([attribute, case when not link then value end]) as spelling from main.evidence
    union
    select unnest([attribute, case when kind = 'trait' then value end]) as spelling from main.clues
),

found as (
    select spelling, min(symbol) as symbol, min(step) as step from spellings
    where spelling in (select spelt.spelling from spelt)
    group by spelling
)

select coalesce(symbol, -row_number() over ())::integer as symbol, spelling, step
from spelt
left join found using (spelling)
where spelling is not null;

create temp table known_clues as
select names.object, kind, attributes.symbol as attribute, symbols.symbol as value, parents.object as parent
from main.clues
inner join names on clues.object = names.name
inner join vocabulary as attributes on clues.attribute = attributes.spelling
left join vocabulary as symbols on clues.value = symbols.spelling
left join names as parents on clues.value = parents.name;

create temp table known_facts as
select names.object, attributes.symbol as attribute, link, coalesce(children.object, symbols.symbol) as target
from main.evidence
inner join names on evidence.object = names.name
inner join vocabulary as attributes on evidence.attribute = attributes.spelling
left join vocabulary as symbols on evidence.value = symbols.spelling
left join names as children on evidence.value = children.name;

-- One row per span of this run in which the ledger knows which object a node was.
create temp table anchors as
with dated as (
    select names.object, node as key, first_episode, last_episode, last_episode < $last_covered as ended
    from main.clues
    inner join names on clues.object = names.name
    where kind = 'lifetime' and run = $run and node != 0
)

select object, key, lo, hi, ended from clipped('dated')
union all
select 1 as object, 0 as key, 1 as lo, 1 as hi, false as ended;
