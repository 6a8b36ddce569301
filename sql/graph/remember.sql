-- Adds this run to the ledger's objects and clues, and makes `observed` for ledger/add_evidence.sql.

create or replace table main.objects as select name as object, steps from names;

create or replace table main.clues as
with spelt as (
    select object, 'trait' as kind, attribute, spelling as value
    from traits
    inner join vocabulary on traits.value = vocabulary.symbol
    union all
    select object, 'changing' as kind, attribute, null as value from changes
    union all
    select object, 'crowded' as kind, attribute, null as value from crowded
    union all
    select places.object, 'place' as kind, via as attribute, name as value
    from places
    inner join names on places.parent = names.object
),

lives as (
    select
        name as object, $run::integer as run, low_of(lifetime) as node,
        episode_at(lo) as first_episode, episode_at(hi) as last_episode
    from members
    inner join names using (object)
    where lo > 0
    union all
    select object, run, node, first_episode, last_episode from main.clues
    where kind = 'lifetime'
),

keyed as (
    select struct_pack(object, run, node) as key, first_episode as lo, last_episode as hi from lives
)

select distinct name as object, kind, spelling as attribute, spelt.value
from spelt
inner join names using (object)
inner join vocabulary on spelt.attribute = vocabulary.symbol
union all by name
select key.*, 'lifetime' as kind, lo as first_episode, hi as last_episode from merged('keyed', 0);

create temp view observed as
select
    names.name as object,
    null::integer as node,
    attributes.spelling as attribute,
    coalesce(children.name, symbols.spelling) as value,
    facts.* exclude (object, attribute, target)
from facts
inner join names using (object)
inner join vocabulary as attributes on facts.attribute = attributes.symbol
left join vocabulary as symbols on case when not link then target end = symbols.symbol
left join names as children on case when link then target end = children.object;
