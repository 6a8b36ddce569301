-- One row per object that the file describes, as `known_objects` takes it. One that was known by what it links to, or
-- had no key, is no thing, and so stays only if a thing that no later input has seen leads to it.
-- kind: table

with described as (
    select unnest(about) from ledger_file
    where about is not null
    union all
    select unnest(about_value) from ledger_file
    where about_value is not null
)

select
    object, identity, steps, kind, node, lti, recency as seen,
    objection is null and (steps = '' or is_numbered(object) or (is_keyed and not by_reference)) as is_thing,
    if(is_thing, object, parent) as owner
from described;
