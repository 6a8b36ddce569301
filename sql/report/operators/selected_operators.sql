-- One row per position at which the top state has a selected operator, with its name.
-- kind: table

with selections as materialized (
    select subject, lo, hi from operator_links
    where selected
),

names as (
    select parent as subject, plain(constants.string, constants.integer, constants.float) as operator, lo, hi
    from wmes
    inner join symbols as attributes on wmes.attribute = attributes.symbol
    inner join symbols as constants on wmes.value = constants.symbol
    inner join intervals using (wme)
    where attributes.string = 'name' and parent in (select selections.subject from selections)
),

-- Where one LTI replaces another, or one node is selected under two marks, the cover must still not overlap.
cover as (
    select * from merged('selections', 0)
),

by_position as (
    select unnest(range(lo, hi + 1)) as position, operator from intersected('names', 'cover')
    union all
    select unnest(range(lo, hi + 1)) as position, null as operator from cover
)

select position::integer as position, coalesce(min(operator), '(unnamed)') as operator from by_position
group by position;
