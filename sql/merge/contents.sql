-- The symbols, WMEs and LTIs of two histories, each once.

create temp table symbol_numbers as
with ranked as (
    select *, min(symbol) over (partition by string, integer, float) as earliest
    from sided('prior_symbols', 'other_symbols')
)

select *, dense_rank() over (order by earliest, string, integer, float)::integer - 1 as number from ranked;

create table symbols as select distinct number as symbol, string, integer, float from symbol_numbers;

-- Numbering WMEs by first appearance gives them the order that Soar gave them, and prints them in.
create temp table wme_numbers as
with debuts as (
    select side, wme, min(first_episode) as since from sided('prior_dated_intervals', 'other_dated_intervals')
    group by side, wme
),

given as (
    select * from sided('prior_wmes', 'other_wmes')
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

create table wmes as select distinct number as wme, parent, attribute, value, child from wme_numbers;

create table ltis as
with given as (
    select * from prior_ltis
    union
    select * from other_ltis
)

select * from given
qualify
    row_number() over (partition by node order by promoted, name) = 1
    and row_number() over (partition by name order by promoted, node) = 1;
