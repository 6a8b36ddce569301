-- Gives each object of a fact its alias. The alias is a hash of its parent's alias, its attribute there and
-- its key, so that the same object gets the same alias from a longer run or another one. Takes $namespace.

create temp table unnamed as
select object from facts
union
select target as object from facts
where link
except
select object from names;

-- One row per unnamed object, with the link by which it is named: the nearest to a named object, then the one
-- into the largest place. One that no qualifying link leads to has no parent.
create temp table homes as -- noqa: PRS
with recursive offered as materialized (
    select object as parent, attribute as via, target as object, step, count(*) over same_place as size
    from facts
    inner join vocabulary on facts.attribute = vocabulary.symbol
    where link and held_until is not null and not is_operator(step)
    window same_place as (partition by facts.object, attribute)
),

walk (object, parent, via) using key (object) as (
    select object, null::bigint, null::integer from names
    union all
    select
        offered.object,
        min((-size, step, offered.parent, offered.via))[3],
        min((-size, step, offered.parent, offered.via))[4]
    from walk
    inner join offered on walk.object = offered.parent
    where offered.object not in (select seen.object from recurring.walk as seen)
    group by offered.object
)

select object, parent, via from unnamed
left join walk using (object);

insert into names
with recursive own_traits as (
    select *, attribute in (select named.attribute from key_attributes as named) as named
    from homes
    inner join traits using (object)
),

-- As in graph/kin.sql, whose last round saw only the places that were stirred.
volatile as (
    select distinct parent, via, attribute from places
    semi join homes using (parent, via)
    inner join changes using (object)
),

key_traits as (
    select object, attribute, value, named from own_traits
    where named
    union all
    select object, attribute, value, named from own_traits
    anti join volatile using (parent, via, attribute)
    anti join changes using (object, attribute)
),

digests as (
    select object, coalesce(sum(digest) filter (where named), sum(digest)) as digest
    from (
        select distinct object, named, md5_number_lower(attributes.spelling || symbols.spelling) as digest
        from key_traits
        inner join vocabulary as attributes on key_traits.attribute = attributes.symbol
        inner join vocabulary as symbols on key_traits.value = symbols.symbol
    )
    group by object
),

described as materialized (
    select object, parent, step, concat(spelling, digest) as description
    from homes
    left join vocabulary on homes.via = vocabulary.symbol
    left join digests using (object)
),

-- Whole paths would make the script of a long list quadratic. So past a trunk, `**` stands for the middle steps.
stems (object, stem, trunk, steps, is_new) as (
    select object, name, steps, steps, false from names
    union all
    select object, alias_of($namespace, steps, steps || description), steps, steps, true
    from described
    inner join node_paths on low_of(object) = node_paths.node
    where parent is null
    union all
    select
        described.object,
        alias_of($namespace, step, stem || description),
        if(length(trunk) < 200, trunk || '.' || step, trunk),
        trunk || if(length(trunk) < 200, '.', '.**.') || step,
        true
    from stems
    inner join described on stems.object = described.parent
),

taken as (
    select regexp_replace(name, '-n[0-9]+$', '') as stem, count(*) as taken from names
    group by all
),

numbered as (
    select object, stem, steps, coalesce(taken, 0) + row_number() over (partition by stem order by object) as twin
    from stems
    left join taken using (stem)
    where is_new
)

select object, concat(stem, '-n' || nullif(twin, 1)) as name, steps from numbered;
