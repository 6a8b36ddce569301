-- The symbols, WMEs and LTIs of two histories, each once. `side` is 1 for prior and 2 for other.

create temp table symbol_numbers as
with given as (
    select 1 as side, * from prior_symbols
    union all
    select 2 as side, * from other_symbols
),

ranked as (
    select *, min(symbol) over (partition by string, integer, float) as earliest from given
)

select *, dense_rank() over (order by earliest, string, integer, float)::integer - 1 as number from ranked;

create table symbols as select distinct number as symbol, string, integer, float from symbol_numbers;

-- Numbering WMEs by first appearance gives them the order that Soar gave them, and prints them in.
create temp table wme_numbers as
with given as (
    select 1 as side, * from prior_wmes
    inner join (
        select wme, min(first_episode) as since from prior_dated_intervals
        group by wme
    ) using (wme)
    union all
    select 2 as side, * from other_wmes
    inner join (
        select wme, min(first_episode) as since from other_dated_intervals
        group by wme
    ) using (wme)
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
