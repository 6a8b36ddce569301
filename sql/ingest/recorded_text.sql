-- Numbers the symbols and WMEs of `recorded`, in the order of their first appearance, as an engine would.
-- It has one row per interval, with each symbol as its type (s, i or f) and its text. Rows with the parent -1
-- are no WMEs: they give the spans of episodes, and the deliberate episodes.

insert into raw_spans
select first_episode, last_episode from recorded
where parent = -1 and attribute = 'span';

insert into deliberate
select first_episode from recorded
where parent = -1 and attribute = 'deliberate';

create temp table triples as
select
    parent, attribute, value, child, min(first_episode) as since,
    row_number() over (partition by child is null order by since, parent, attribute, value, child)::integer
    * case when child is null then 1 else -1 end as wme
from recorded
where parent >= 0
group by parent, attribute, value, child;

create temp table words as
with uses as (
    select unnest([attribute, value]) as word, since from triples
    union all
    select unnest(['sroot', 'soperator*']) as word, unnest([-1, 0]) as since
)

select word, row_number() over (order by min(since), word)::integer - 1 as symbol
from uses
where word is not null
group by word;

insert into symbols
select
    symbol,
    case when word[1] = 's' then word[2:] end as string,
    case when word[1] = 'i' then word[2:]::bigint end as integer,
    case when word[1] = 'f' then word[2:]::double end as float
from words;

insert into wmes
select wme, parent, attributes.symbol as attribute, constants.symbol as value, child
from triples
inner join words as attributes on triples.attribute = attributes.word
left join words as constants on triples.value = constants.word;

insert into raw_intervals by name
select wme, first_episode, last_episode
from recorded
inner join triples
    on
        recorded.parent = triples.parent and recorded.attribute = triples.attribute
        and recorded.value is not distinct from triples.value and recorded.child is not distinct from triples.child;

drop view recorded;
