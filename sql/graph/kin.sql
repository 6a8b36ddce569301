-- Finds the objects that may be one: those that share a place and agree on its key. Returns how many.

-- Two sets of traits are compared by the sums of their 64-bit hashes.
insert into signatures
with own_traits as (
    select distinct object, attribute, value from traits
    semi join altered using (object)
)

select
    object,
    sum(hash(pair(attribute, value))) as by_traits,
    -1 - sum(hash(pair(attribute, value))) filter (where named.attribute is not null) as by_name
from own_traits
left join key_attributes as named using (attribute)
group by object;

create or replace temp table sharing as
with shared as (
    select parent, via from stirred
    group by all
    having min(object) != max(object)
)

select distinct parent, via, object from stirred
inner join shared using (parent, via);

-- One row per object in a family of two or more. `key` names the family.
create or replace temp table kin as
-- An attribute that changes on any object of a place is no part of its key.
with volatile as (
    select distinct parent, via, attribute from sharing
    inner join changes using (object)
),

outside_key as (
    select distinct parent, via, object, attribute, value
    from volatile
    inner join sharing using (parent, via)
    inner join traits using (object, attribute)
),

surplus as (
    select parent, via, object, sum(hash(pair(attribute, value))) as surplus from outside_key
    group by all
),

signed as materialized (
    select
        parent, via, object,
        coalesce(by_traits, 0) - coalesce(surplus, 0) as by_place,
        coalesce(by_name, by_place) as signature
    from sharing
    left join signatures using (object)
    left join surplus using (parent, via, object)
),

-- With an empty key, nothing tells apart two objects that a place held at once.
ambiguous as (
    select object as parent, attribute as via, 0::hugeint as signature from crowded
    except
    select distinct parent, via, 0::hugeint as signature from signed
    where by_place != 0
),

families as (
    select parent, via, signature, row_number() over () as key
    from signed
    anti join ambiguous using (parent, via, signature)
    group by parent, via, signature
    having count(*) > 1
)

select key, parent, via, object from signed
inner join families using (parent, via, signature);

select count(*) as related from kin;
