-- One row per way in which a history differs from its original: how many intervals, and the earliest.
-- kind: view

with earliest as (
    select side, count(*) as intervals, min((lo, wme))[1] as position, min((lo, wme))[2] as wme
    from differences
    group by side
)

select
    case earliest.side when 1 then 'intervals that the original lacks' else 'intervals of the original lost' end
        as problem,
    intervals,
    printf(
        '(%d ^%s %s) from episode %d',
        parent,
        spelling(attributes.string, attributes.integer, attributes.float),
        coalesce(child::varchar, spelling(constants.string, constants.integer, constants.float)),
        first_episode + position - lo
    ) as example
from earliest
inner join both_wmes using (side, wme)
inner join spans on position between lo and hi
inner join both_symbols as attributes on earliest.side = attributes.side and both_wmes.attribute = attributes.symbol
left join both_symbols as constants on earliest.side = constants.side and both_wmes.value = constants.symbol
order by problem;
