-- One row per arrival (kind 1) and departure (kind 0) of a WME, in order. A symbol is its type and its text.
-- kind: view

with words as (
    select symbol, coalesce('s' || string, 'i' || integer, 'f' || float, 'fnan') as word from symbols
),

changes as (
    select wme, unnest([lo, hi + 1]) as position, unnest([1, 0]) as kind from windows
)

select position, kind, parent, attributes.word as attribute, constants.word as value, child
from changes
inner join wmes using (wme)
inner join words as attributes on wmes.attribute = attributes.symbol
left join words as constants on wmes.value = constants.symbol
order by position, kind, abs(wme), wme;
