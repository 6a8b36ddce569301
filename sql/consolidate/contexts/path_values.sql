-- One row per longest span in which a path of --by has a value: a symbol as Soar spells it, or an object.
-- kind: table

with spelt as (
    select
        struct_pack(name, link, value := fact_value(link, object, string, integer, float)) as subject, held.lo, held.hi
    from path_facts as held
    left join symbols on if(link, null, target) = symbols.symbol
    left join followed_objects on if(link, target, null) = followed_objects.identity
)

select subject.*, lo, hi from merged('spelt', 0);
