-- One row per WME of each history, with the number that equal WMEs share. Numbering them by first appearance gives
-- them the order that Soar gave them, and prints them in.
-- kind: table

with debuts as (
    select side, wme, min(first_episode) as since from side_intervals
    group by side, wme
),

given as (
    select * from side_wmes
    inner join debuts using (side, wme)
),

ranked as (
    select
        given.side, wme, parent, attributes.number as attribute, constants.number as value, child,
        min(pair(since, abs(wme))) over (partition by parent, attributes.number, constants.number, child) as earliest
    from given
    inner join symbol_numbers as attributes on given.side = attributes.side and given.attribute = attributes.symbol
    left join symbol_numbers as constants on given.side = constants.side and given.value = constants.symbol
)

select *, (sign(wme) * dense_rank() over (partition by sign(wme) order by earliest))::integer as number
from ranked;
