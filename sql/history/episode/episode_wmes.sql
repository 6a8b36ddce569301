-- One row per WME of the episode at $position.
-- kind: table

with present as materialized (
    select parent, attribute, value, child, lti
    from intervals
    inner join wmes using (wme)
    where $position between lo and hi
),

spelt as materialized (
    select symbol, spelling(string, integer, float) as spelling, plain(string, integer, float) as text
    from symbols
    where symbol in (select unnest([attribute, value]) from present)
)

select
    parent as node, attributes.spelling as attribute, constants.spelling as value, child, nullif(lti, 0) as lti,
    path_step(attributes.text) as step, attributes.text
from present
inner join spelt as attributes on present.attribute = attributes.symbol
left join spelt as constants on present.value = constants.symbol
order by all;
