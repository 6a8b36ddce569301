-- One row per way in which `prior` differs from `other`, which has the same episodes: how many intervals,
-- and the earliest. Both are in longest runs, so equal episodes mean equal intervals. LTIs count if $marks.

with symbols as (
    select 1 as side, * from prior_symbols
    union all
    select -1 as side, * from other_symbols
),

numbered as materialized (
    select side, symbol, dense_rank() over (order by string, integer, float) as number from symbols
),

wmes as (
    select 1 as side, * from prior_wmes
    union all
    select -1 as side, * from other_wmes
),

given as (
    select 1 as side, * from prior_intervals
    where $marks
    union all
    select -1 as side, * from other_intervals
    where $marks
    union all
    select 1 as side, *, 0 as lti from prior_windows
    where not $marks
    union all
    select -1 as side, *, 0 as lti from other_windows
    where not $marks
),

unmatched as (
    select sum(side) as side, any_value(wme) as wme, parent, lo, hi
    from given
    inner join wmes using (side, wme)
    inner join (select side, symbol as attribute, number as attribute_number from numbered) using (side, attribute)
    left join (select side, symbol as value, number as value_number from numbered) using (side, value)
    group by parent, attribute_number, value_number, child, lo, hi, lti
    having sum(side) != 0
),

earliest as (
    select side, count(*) as intervals, min((lo, wme))[1] as place, min((lo, wme))[2] as wme from unmatched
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
        first_episode + place - lo
    ) as example
from earliest
inner join wmes using (side, wme)
inner join prior_spans on place between lo and hi
inner join symbols as attributes on earliest.side = attributes.side and wmes.attribute = attributes.symbol
left join symbols as constants on earliest.side = constants.side and wmes.value = constants.symbol
order by problem;
