-- One row per kind, with how its objects are told apart. $keys has the kinds that are sets or have a key, and any other
-- is a role. Kinds of one `population` share their things, whose identity does not rest on their parents'.
-- kind: table

with given as (
    select
        unnest(
            $keys::struct(
                kind varchar, is_set boolean, is_keyed boolean, is_named boolean, by_reference boolean,
                population varchar
            )[],
            recursive := true
        )
)

select
    kind, step, moves, has_siblings, population, len(constants) > 0 as has_constants,
    coalesce(given.is_set, kinds.is_set) as is_set,
    coalesce(is_keyed, false) as is_keyed,
    coalesce(is_named, false) as is_named,
    coalesce(by_reference, false) as by_reference
from kinds
left join given using (kind);
