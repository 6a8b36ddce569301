-- What tells objects apart, lifetime by lifetime. The ledger's objects come in as lifetimes at position 0:
-- earlier than any of this run, and overlapping each other, so that no two of them ever join.

-- One row per lifetime, with the object that it is part of. An object is named by its first lifetime.
create temp table members as
with recognised as (
    select pair(cover_lo, key) as lifetime, arg_max(object, hi) as object
    from intersected('anchors', 'lifetimes')
    group by all
),

own as (
    select pair(lo, key) as lifetime, lo, hi from lifetimes
)

select lifetime, coalesce(recognised.object, lifetime) as object, lo, hi
from own
left join recognised using (lifetime)
union all
select object as lifetime, object, 0 as lo, 0 as hi from names;

-- The tables below are by object. graph/join.sql keeps them so, and may leave a row twice in them.

-- A constant that lasts a whole lifetime, or is the value of a --key.
create temp table traits as
select object, attribute, target as value from constants
inner join members using (lifetime)
where from_start and to_end
union all
select object, attribute, target as value from constants
inner join key_attributes using (attribute)
inner join members using (lifetime)
where not (from_start and to_end)
union all
select object, attribute, value from known_clues
where kind = 'trait';

-- An attribute whose values change within a lifetime.
create temp table changes as
select object, attribute from (
    select distinct lifetime, attribute from constants
    where not (from_start and to_end)
)
inner join members using (lifetime)
union all
select object, attribute from known_clues
where kind = 'changing';

-- A parent and an attribute that linked to an object.
create temp table places as
select parents.object as parent, attribute as via, children.object
from (select distinct lifetime, attribute, target from links) as linked
inner join members as parents using (lifetime)
inner join members as children on linked.target = children.lifetime
union all
select parent, attribute as via, object from known_clues
where kind = 'place';

-- An attribute that had two values at once. graph/crowds.sql adds those with constant values.
create temp table crowded as
with ordered as (
    select lifetime, attribute, lo <= lag(hi) over (partition by lifetime, attribute order by lo) as overlaps_last
    from links
)

select distinct object, attribute from ordered
inner join members using (lifetime)
where overlaps_last
union all
select object, attribute from known_clues
where kind = 'crowded';

-- The objects whose signatures graph/kin.sql must work out, and the rows of the places that it must look at.
create temp table altered as select distinct object from members;

create temp table stirred as select * from places;

create temp table signatures (object bigint, by_traits hugeint, by_name hugeint);
