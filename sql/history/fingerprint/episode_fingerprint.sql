-- One row: a hash of the episode at $position, with its nodes. It does not depend on how symbols and WMEs are
-- numbered.
-- kind: table

with present as materialized (
    select parent, attribute, value, child from wmes
    where wme in (
        select intervals.wme from intervals
        where $position between lo and hi
    )
),

spelt as materialized (
    select symbol, spelling from spellings
    where symbol in (select unnest([attribute, value]) from present)
)

select
    md5(concat(sum(md5_number_lower(concat_ws(' ', parent, attributes.spelling, constants.spelling, '#' || child)))))
        as fingerprint
from present
inner join spelt as attributes on present.attribute = attributes.symbol
left join spelt as constants on present.value = constants.symbol;
